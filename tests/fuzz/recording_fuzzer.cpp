// Reads a recording of any version as it is, and again with good checksums, and simulates what is
// not refused. The input is also read as stored content.

#include <cstring>

#include "server/battle/battle.hpp"
#include "server/journal/format/checks.hpp"
#include "server/journal/format/records.hpp"
#include "server/journal/read/reader.hpp"
#include "server/journal/schema/codec.hpp"
#include "server/journal/version1/version1.hpp"
#include "tests/server/wire/test_catalog.hpp"
#include "tests/support/fake_disk.hpp"

namespace broadside {
namespace {

std::string with_good_checksums(std::string_view bytes) {
  constexpr std::size_t before_body = 9;
  constexpr std::size_t after_body = 4;
  std::string sealed(bytes.substr(0, recording_preamble.size()));
  while (sealed.size() + before_body < bytes.size()) {
    const std::string_view rest = bytes.substr(sealed.size());
    std::uint32_t size = 0;
    std::memcpy(&size, rest.data() + 1, sizeof size);
    if (before_body + size + after_body > rest.size()) break;
    append_record({static_cast<RecordKind>(rest[0]), sealed.size(), rest.substr(before_body, size)},
                  sealed);
  }
  return sealed;
}

void read_content(const std::string& bytes) try {
  stored::Catalog message;
  if (!message.ParseFromString(bytes)) message = version1::decode_catalog(bytes);
  catalog_from_message(message);
} catch (const InputError&) {
}

void play(std::string bytes) try {
  static const auto catalog = test::barge_catalog();
  test::FakeDisk disk;
  disk.put("file", std::move(bytes));
  RecordingReader reader(disk.open("file", Disk::Mode::read), "file");
  BattleSettings settings = reader.header().plan.battle;
  settings.rules = rules_from(reader.header().rules);
  settings.map.reset();
  Battle battle(settings, catalog);
  while (const std::optional<RecordingEntry> entry = reader.next()) {
    if (const auto* const tick = std::get_if<RecordedTick>(&*entry)) {
      battle.step(tick->commands);
    } else if (const auto& flush = std::get<RecordedFlush>(*entry); !flush.checkpoint.empty()) {
      BattleState state = decode_checkpoint(flush.checkpoint);
      check_battle_state(state, settings, *catalog);
      check_match_state(reader.match_state(), state);
      battle = Battle(settings, catalog, std::move(state));
    }
  }
} catch (const InputError&) {
}

}  // namespace
}  // namespace broadside

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  const std::string sealed = broadside::with_good_checksums(bytes);
  broadside::play(bytes);
  if (sealed != bytes) broadside::play(sealed);
  broadside::read_content(bytes);
  return 0;
}
