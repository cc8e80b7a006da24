#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/battle/catalog/catalog.hpp"
#include "server/battle/state.hpp"
#include "server/journal/format/entries.hpp"
#include "server/journal/format/header.hpp"

// Stored values as the bytes of storage.proto's messages. Decoding skips unknown fields, and throws
// Malformed for bytes that are not such a message.
namespace broadside {

namespace stored {
class Catalog;
}

template <class Value>
struct Decoded {
  Value value;

  // A newer version wrote an enum value or a command that this one lacks. The member then has its
  // default, or the command is left out, so the value can be shown but not simulated.
  bool has_unknown_value = false;
};

// Throws the InputError for stored data that has an unknown value and is needed for a simulation.
[[noreturn]] void refuse_unknown_value(std::string_view where);

std::string encode_header(const RecordingHeader& header);
Decoded<RecordingHeader> decode_header(std::string_view bytes);

// Appends a tick to the body of a record of consecutive ticks, which starts empty.
void append_tick(std::uint32_t tick, std::span<const Command> commands, std::uint32_t digest,
                 std::string& bytes);
Decoded<std::vector<RecordedTick>> decode_ticks(std::string_view bytes);

std::string encode_events(std::span<const EncodedEvent> events);
std::vector<EncodedEvent> decode_events(std::string_view bytes);

std::string encode_flush(const RecordedFlush& flush);
Decoded<RecordedFlush> decode_flush(std::string_view bytes);

// Reads only these two fields of a flush, at a cost that does not depend on its size.
struct FlushTime {
  std::uint32_t tick = 0;
  double unix_s = 0;
};
FlushTime decode_flush_time(std::string_view bytes);

// Checkpoints and content are only ever simulated, so they refuse an unknown value.
std::string encode_checkpoint(const BattleState& state);
BattleState decode_checkpoint(std::string_view bytes);

stored::Catalog catalog_to_message(const Catalog& catalog);
Catalog catalog_from_message(const stored::Catalog& message);

}  // namespace broadside
