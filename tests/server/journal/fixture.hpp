#pragma once

#include <gmock/gmock.h>

#include "server/battle/saved_state.hpp"
#include "server/journal/read/reader.hpp"
#include "server/journal/read/verify.hpp"
#include "tests/server/journal/fake_environment.hpp"
#include "tests/server/journal/scripted_match.hpp"
#include "tests/server/wire/test_catalog.hpp"
#include "tests/support/fake_disk.hpp"

namespace broadside::test {

inline constexpr double recent_s = 5;

// A server that records duels of barges, on a disk in memory.
class Recording : public testing::Test {
 protected:
  Recording() { restart(); }

  // What was still queued is lost.
  std::vector<Rebuilt> restart(Retention retention = {}) {
    office.tasks.clear();
    disk.revive();
    journals.push_back(std::make_unique<Journal>(office.around(disk), retention));
    return journal().recover(catalog, recent_s);
  }

  Journal& journal() { return *journals.back(); }
  Skirmish begin(MatchId id = 1) { return {plan, catalog, journal().begin(id, plan, catalog)}; }

  Skirmish play(std::uint32_t ticks, MatchId id = 1) {
    Skirmish skirmish = begin(id);
    skirmish.play(ticks);
    office.work();
    return skirmish;
  }

  Skirmish play_out(std::uint32_t ticks, MatchId id = 1) {
    Skirmish skirmish = play(ticks, id);
    skirmish.end();
    office.work();
    return skirmish;
  }

  std::string bytes() const { return disk.files().at(path); }
  RecordingReader read() { return {disk.open(path, Disk::Mode::read), path}; }

  std::vector<std::string> stored_events() {
    std::vector<std::string> events;
    RecordingReader reader = read();
    while (const auto entry = reader.next()) {
      const auto* const flush = std::get_if<RecordedFlush>(&*entry);
      if (flush == nullptr) continue;
      for (const Notice& notice : flush->news) events.push_back(*notice.bytes);
    }
    return events;
  }

  Verdict verify() {
    RecordingReader reader = read();
    return verify_recording(reader, catalog);
  }

  const std::string path = "replays/1.bsr";
  std::shared_ptr<const Catalog> catalog = barge_catalog();
  MatchPlan plan{.name = "<duel>", .seats = 2, .key = "k\n1"};
  Office office;
  FakeDisk disk{&office};
  std::vector<std::unique_ptr<Journal>> journals;  // The old ones outlive their recorders.
};

}  // namespace broadside::test
