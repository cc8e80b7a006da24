#pragma once

#include <gmock/gmock.h>

#include "server/battle/state_hash.hpp"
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
  std::vector<RecoveredMatch> restart(Retention retention = {}) {
    fake_environment.tasks.clear();
    disk.revive();
    journals.push_back(std::make_unique<Journal>(fake_environment.around(disk), retention));
    return journal().recover(catalog, recent_s);
  }

  Journal& journal() { return *journals.back(); }
  ScriptedMatch begin(MatchId id = 1) {
    return {plan, catalog, journal().begin(id, plan, catalog)};
  }

  ScriptedMatch play(std::uint32_t ticks, MatchId id = 1) {
    ScriptedMatch scripted_match = begin(id);
    scripted_match.play(ticks);
    fake_environment.work();
    return scripted_match;
  }

  ScriptedMatch play_out(std::uint32_t ticks, MatchId id = 1) {
    ScriptedMatch scripted_match = play(ticks, id);
    scripted_match.end();
    fake_environment.work();
    return scripted_match;
  }

  std::string bytes() const { return disk.files().at(path); }
  RecordingReader read() { return {disk.open(path, Disk::Mode::read), path}; }

  std::vector<std::string> stored_events() {
    std::vector<std::string> events;
    RecordingReader reader = read();
    while (const auto entry = reader.next()) {
      const auto* const flush = std::get_if<RecordedFlush>(&*entry);
      if (flush == nullptr) continue;
      for (const EncodedEvent& encoded : flush->events) events.push_back(*encoded.bytes);
    }
    return events;
  }

  VerifyResult verify() {
    RecordingReader reader = read();
    return verify_recording(reader, catalog);
  }

  std::string path = "replays/1.bsr";
  std::shared_ptr<const Catalog> catalog = barge_catalog();
  MatchPlan plan{.name = "<duel>", .seats = 2, .key = "k\n1"};
  FakeEnvironment fake_environment;
  FakeDisk disk{&fake_environment};
  std::vector<std::unique_ptr<Journal>> journals;  // The old ones outlive their recorders.
};

}  // namespace broadside::test
