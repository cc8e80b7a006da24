// Power cuts, a disk that fills, and a data directory that is removed.

#include <thread>

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/read/playback.hpp"
#include "server/journal/read/results.hpp"
#include "tests/proto/text_messages.hpp"
#include "tests/server/journal/fixture.hpp"

namespace broadside::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class DiskFaults : public Recording {
 protected:
  // The disk keeps up, and the clock goes with the match.
  void go_on(ScriptedMatch& scripted_match, std::uint32_t ticks) {
    for (std::uint32_t tick = 0; tick < ticks; tick += 3) {
      scripted_match.play(3);
      fake_environment.time_s += 0.1;
      if (scripted_match.battle.state().tick % 30 == 0) journal().run_maintenance();
      fake_environment.work();
    }
  }

  void fill_disk() {
    std::uint64_t used = 0;
    for (const auto& [file, content] : disk.files()) used += content.size();
    disk.set_capacity(used + 20);
  }

  void free_disk() { disk.set_capacity(UINT64_MAX); }

  void remove_all() {
    for (const auto& [file, content] : disk.files()) disk.remove(file);
  }
};

TEST_F(DiskFaults, APowerCutCostsAtMostFiveSeconds) {
  Random random(1, Purpose::bot, {});
  std::optional<ScriptedMatch> scripted_match = play(3);
  for (int cut = 0; cut < 40; ++cut) {
    go_on(*scripted_match, 3 * static_cast<std::uint32_t>(1 + random.bits() % 150));
    const std::uint32_t tick = scripted_match->battle.state().tick;
    disk.cut_power(random);
    scripted_match.emplace(std::move(restart().at(0)));
    ASSERT_LE(tick - scripted_match->battle.state().tick, 5 * 30 + 3U) << cut;
  }
  fake_environment.work();
  EXPECT_EQ(verify().difference, std::nullopt);
  EXPECT_FALSE(disk.list("problems").empty()) << "no cut left a hole";
}

TEST_F(DiskFaults, ZerosThatBeginAtAnyByteAreATornTail) {
  play(12);
  const std::string whole = bytes();
  for (std::size_t zeros = 1; zeros < 200; ++zeros) {
    disk.put(path, whole.substr(0, whole.size() - zeros) + std::string(zeros + 7, 0));
    ASSERT_EQ(verify().difference, std::nullopt) << zeros;
    ASSERT_EQ(restart().size(), 1U) << zeros;
  }
  EXPECT_THAT(fake_environment.errors, IsEmpty());
}

TEST_F(DiskFaults, AnEndingIsSyncedBeforeItIsTold) {
  ScriptedMatch scripted_match = play(30);
  scripted_match.end([&] { disk.crash([](std::size_t /*unsynced*/) { return 0; }); });
  fake_environment.work();
  EXPECT_TRUE(restart().at(0).match_state.ending);
}

TEST_F(DiskFaults, ARecordingWithAGapIsVerifiedRecoveredAndPlayed) {
  ScriptedMatch scripted_match = begin();
  go_on(scripted_match, 60);
  fill_disk();
  go_on(scripted_match, 30);
  EXPECT_EQ(journal().unrecorded_matches(), 1U);
  free_disk();
  go_on(scripted_match, 60);
  EXPECT_EQ(journal().unrecorded_matches(), 0U);

  const VerifyResult verdict = verify();
  EXPECT_EQ(verdict.difference, std::nullopt);
  ASSERT_EQ(verdict.gaps.size(), 1U);
  const RecordingGap gap = verdict.gaps[0];
  EXPECT_EQ(gap.first_tick, 60U);
  EXPECT_LE(gap.end_tick, 90U + 18);
  EXPECT_EQ(verdict.ticks, 150 - (gap.end_tick - gap.first_tick));

  std::vector<RecoveredMatch> rebuilt = restart();
  EXPECT_EQ(hash_state(rebuilt.at(0).battle), hash_state(scripted_match.battle.state()));
  EXPECT_EQ(rebuilt[0].match_state, scripted_match.match_state);
  EXPECT_EQ(rebuilt[0].last_flushes.at(0).time_s, plan.battle.time_s(gap.end_tick));
  ScriptedMatch(std::move(rebuilt[0])).end();
  fake_environment.work();
  const v1::PlaybackAnswer played =
      journal().playback().answer(parse<v1::Query>("playback { match_id: 1 }"), {}).playback();
  EXPECT_EQ(played.snapshots().rbegin()->tick(), 150U);
}

TEST_F(DiskFaults, AMatchThatBeganOnAFullDiskIsRecordedOnceThereIsRoom) {
  disk.remove(disk.files().begin()->first);
  fill_disk();
  ScriptedMatch scripted_match = begin();
  go_on(scripted_match, 30);
  free_disk();
  fake_environment.time_s += 1;
  scripted_match.recorder->retry(scripted_match.match_state, scripted_match.battle);
  fake_environment.work();
  EXPECT_THAT(verify().gaps, ElementsAre(RecordingGap{0, 30}));
  catalog = barge_catalog(9);
  EXPECT_EQ(hash_state(restart().at(0).battle), hash_state(scripted_match.battle.state()));
}

TEST_F(DiskFaults, ASaveAndAnEndingThatTheDiskRefusedAreWrittenLater) {
  ScriptedMatch saved = play(30, 1);
  ScriptedMatch ended = play(30, 2);
  fill_disk();
  go_on(saved, 30);
  saved.recorder->save(saved.match_state, saved.battle, {});
  ended.end();
  fake_environment.work();
  EXPECT_TRUE(journal().is_incomplete());
  EXPECT_EQ(journal().unwritten_results(), 1U);
  free_disk();
  journal().run_maintenance();
  fake_environment.work();
  EXPECT_FALSE(journal().is_incomplete());
  const std::vector<RecoveredMatch> rebuilt = restart();
  EXPECT_EQ(rebuilt.at(0).battle.tick, 60U);
  EXPECT_TRUE(rebuilt.at(1).match_state.ending);
}

TEST_F(DiskFaults, ARemovedRecordingIsWrittenAnewWithItsContent) {
  ScriptedMatch scripted_match = play(60);
  remove_all();
  go_on(scripted_match, 60);
  EXPECT_THAT(fake_environment.errors, ElementsAre(HasSubstr("was removed")));
  EXPECT_EQ(stored_events(), scripted_match.emitted);
  EXPECT_EQ(verify().ticks, 120U);

  scripted_match.recorder->save(scripted_match.match_state, scripted_match.battle, {});
  fake_environment.work();
  remove_all();
  journal().run_maintenance();
  fake_environment.work();
  catalog = barge_catalog(9);
  EXPECT_EQ(hash_state(restart().at(0).battle), hash_state(scripted_match.battle.state()));
}

TEST_F(DiskFaults, ARecordingThatIsRestoredWhileASyncWaitsIsSyncedToo) {
  FakeEnvironment background;
  Journal own(
      {disk, fake_environment, background, fake_environment, fake_environment, fake_environment},
      {});
  ScriptedMatch scripted_match(plan, catalog, own.begin(1, plan, catalog));
  scripted_match.play(3);
  fake_environment.work();
  disk.remove(path);
  scripted_match.play(300);
  fake_environment.work();
  background.work();
  disk.crash([](std::size_t /*unsynced*/) { return 0; });
  EXPECT_EQ(restart().at(0).battle.tick, 303U);
}

// The whole wait is twice the limit, and each task is a small part of it.
TEST_F(DiskFaults, AStopWaitsForAsLongAsTheDiskMakesProgress) {
  ScriptedMatch scripted_match = begin();
  scripted_match.play(900);
  std::jthread slow_disk([&] {
    for (; !fake_environment.tasks.empty(); fake_environment.tasks.pop_front()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      fake_environment.tasks.front()();
    }
  });
  EXPECT_TRUE(journal().wait_until_idle(1.5));
  slow_disk.join();
  EXPECT_EQ(verify().ticks, 900U);
}

}  // namespace
}  // namespace broadside::test
