#include <nlohmann/json.hpp>

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/format/compression.hpp"
#include "server/journal/format/content_file.hpp"
#include "server/journal/read/results.hpp"
#include "tests/server/journal/fixture.hpp"
#include "tests/support/equipment.hpp"

namespace broadside::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;

TEST_F(Recording, ARebuiltMatchGoesOnAsIfNothingHadHappened) {
  plan.battle.rules.citadel_share = 0.125;
  plan.is_public = true;
  const ScriptedMatch unbroken = play(1500, 2);
  disk.remove("replays/2.bsr");
  std::optional<ScriptedMatch> scripted_match = play(3);
  for (const std::uint32_t ticks : {297, 3, 699, 498}) {
    std::vector<RecoveredMatch> rebuilt = restart();
    ASSERT_EQ(rebuilt.size(), 1U);
    EXPECT_EQ(rebuilt[0].catalog, catalog);
    EXPECT_EQ(rebuilt[0].plan.key, plan.key);
    EXPECT_TRUE(rebuilt[0].plan.is_public);
    EXPECT_EQ(rebuilt[0].match_state, scripted_match->match_state);
    scripted_match.emplace(std::move(rebuilt[0]));
    scripted_match->play(ticks);
    fake_environment.work();
  }
  EXPECT_EQ(hash_state(scripted_match->battle.state()), hash_state(unbroken.battle.state()));
  EXPECT_GT(unbroken.emitted.size(), 50U);
  EXPECT_EQ(stored_events(), unbroken.emitted);
  EXPECT_EQ(verify().difference, std::nullopt);
  EXPECT_EQ(verify().ticks, 1500U);
  EXPECT_THAT(fake_environment.errors, IsEmpty());
}

TEST_F(Recording, TorpedoesSmokeAndEffectsGoOnAfterARestartWithOnlyTheStoredContent) {
  Catalog content = *catalog;
  equip(content);
  content.ship_classes[0].hit_points = 1e6;
  plan.battle.fog_of_war = true;
  const std::shared_ptr<const Catalog> equipped =
      std::make_shared<const Catalog>(std::move(content));
  const auto begin_with_everything = [&](MatchId id) {
    catalog = equipped;
    ScriptedMatch match = play(2, id);
    match.tick({UseConsumable{1, "smoke"}, UseConsumable{2, "hydrophone"}, DamageShip{2, 5e5},
                UseConsumable{2, "heal"}, AddEffect{1, "concealment"}, SetSecondaries{1, 2},
                TuneShip{.ship_id = 1, .damage_scale = 2}, LaySmoke{{9000, 0, 0}, 300, 60},
                LaunchTorpedo{1, 1, {0, 0, 150}, 1.55}, LaunchTorpedo{1, 2, {4000, 0, 0}, 0}});
    match.play(327);
    fake_environment.work();
    return match;
  };
  ScriptedMatch unbroken = begin_with_everything(2);
  unbroken.play(2400);
  fake_environment.work();
  disk.remove("replays/2.bsr");
  begin_with_everything(1);

  catalog = barge_catalog();
  std::vector<RecoveredMatch> rebuilt = restart();
  EXPECT_EQ(rebuilt.at(0).battle.torpedoes.size(), 2);
  EXPECT_EQ(rebuilt[0].battle.smoke.size(), 4);
  ScriptedMatch resumed(std::move(rebuilt[0]));
  resumed.play(2400);
  fake_environment.work();
  EXPECT_TRUE(resumed.battle.state().torpedoes.empty());
  EXPECT_EQ(hash_state(resumed.battle.state()), hash_state(unbroken.battle.state()));
  EXPECT_EQ(stored_events(), unbroken.emitted);
  catalog = equipped;
  EXPECT_EQ(verify().difference, std::nullopt);
}

TEST_F(Recording, TheRecentFlushesComeBackWhereverTheCheckpointsFall) {
  ScriptedMatch scripted_match = begin();
  for (std::uint32_t tick = 51; tick < 900; tick += 51) {
    scripted_match.play(51);
    fake_environment.work();
    FakeDisk copy;
    copy.put(path, bytes());
    FakeEnvironment other;
    Journal second(other.around(copy), {});
    const std::vector<RecoveredMatch> rebuilt = second.recover(catalog, recent_s);
    std::vector<std::string> events;
    for (const RecoveredMatch::Flush& flush : rebuilt.at(0).last_flushes) {
      for (const EncodedEvent& encoded : flush.events) events.push_back(*encoded.bytes);
    }
    EXPECT_EQ(rebuilt[0].last_flushes.size(), std::min(tick / 3, 51U));
    EXPECT_TRUE(std::equal(events.rbegin(), events.rend(), scripted_match.emitted.rbegin()));
  }
}

TEST_F(Recording, AFlushIsOneWriteAndIsDoneOnlyOnceWritten) {
  ScriptedMatch scripted_match = play(3);
  int done = 0;
  scripted_match.tick();
  scripted_match.flush([&] { ++done; });
  EXPECT_EQ(done, 0);
  EXPECT_FALSE(journal().wait_until_idle(0));
  disk.crash_after(1);
  fake_environment.work();
  EXPECT_EQ(done, 1);
  EXPECT_FALSE(disk.is_dead());
  EXPECT_TRUE(journal().wait_until_idle(0));
  EXPECT_EQ(fake_environment.counts[Counter::journal_bytes], bytes().size());
}

TEST_F(Recording, ATailTornAtAnyByteIsCutOffAtTheLastWholeFlush) {
  ScriptedMatch scripted_match = begin();
  std::map<std::size_t, std::uint32_t> ticks_by_size{{0, 0}};
  for (int i = 0; i < 4; ++i) {
    scripted_match.play(3);
    fake_environment.work();
    ticks_by_size[bytes().size()] = scripted_match.battle.state().tick;
  }
  const std::string whole = bytes();
  for (std::size_t size = 0; size <= whole.size();
       size += size < 20 || size + 900 > whole.size() ? 1 : 61) {
    const auto [kept, tick] = *--ticks_by_size.upper_bound(size);
    disk.put(path, whole.substr(0, size));
    const std::vector<RecoveredMatch> rebuilt = restart();
    fake_environment.work();
    ASSERT_EQ(rebuilt.empty() ? 0 : rebuilt[0].battle.tick, tick) << size;
    ASSERT_EQ(bytes().size(), tick == 0 ? size : kept);
    ASSERT_EQ(journal().last_match_id(), 1U);
  }
  disk.put(path, whole.substr(0, whole.size() - 9) + std::string(100'000, 0));
  EXPECT_EQ(restart().at(0).battle.tick, 9U);
  EXPECT_THAT(fake_environment.errors, IsEmpty());
}

TEST_F(Recording, AnyChangedByteIsReportedOnceAndTheFileKept) {
  ScriptedMatch scripted_match = begin();
  std::map<std::size_t, std::uint32_t> ticks_by_size{{0, 0}};
  for (int i = 0; i < 4; ++i) {
    scripted_match.play(3);
    fake_environment.work();
    ticks_by_size[bytes().size()] = scripted_match.battle.state().tick;
  }
  const std::string whole = bytes();
  for (std::size_t at = 0; at < whole.size(); at += at < 20 || at + 400 > whole.size() ? 1 : 37) {
    std::string damaged = whole;
    damaged[at] = damaged[at] == 'x' ? 'y' : 'x';
    disk.put(path, damaged);
    disk.remove("problems/1.txt");
    remove_copies(disk, 1);
    fake_environment.errors.clear();
    fake_environment.counts.clear();
    const auto [kept, tick] = *--ticks_by_size.upper_bound(at);
    for (int start = 0; start < 2; ++start) {
      const std::vector<RecoveredMatch> rebuilt = restart();
      fake_environment.work();
      ASSERT_EQ(rebuilt.empty() ? 0 : rebuilt[0].battle.tick, tick) << at;
    }
    const std::string copy = tick == 0 ? path : copy_path(1, kept);
    ASSERT_THAT(fake_environment.errors, ElementsAre(HasSubstr(copy)));
    ASSERT_EQ(fake_environment.counts[Counter::recovery_failures], tick == 0 ? 2U : 0U);
    ASSERT_EQ(disk.files().at(copy), damaged);
  }
  disk.put(path, whole);
  disk.put("problems/1.txt", "an old cause");
  EXPECT_EQ(restart().size(), 1U);
  EXPECT_FALSE(exists(disk, "problems/1.txt"));
}

TEST_F(Recording, AnEndedMatchLeavesItsResultAndIsCompressed) {
  ScriptedMatch scripted_match = play(600);
  const std::size_t plain_size = bytes().size();
  fake_environment.time_s += 20;
  scripted_match.end();
  fake_environment.work();
  EXPECT_LT(bytes().size(), plain_size);
  EXPECT_EQ(stored_events(), scripted_match.emitted);
  EXPECT_EQ(verify().difference, std::nullopt);

  const auto result = nlohmann::json::parse(find_result(disk, 1).value());
  EXPECT_EQ(result["match_key"], "k\n1");
  EXPECT_EQ(result["name"], "<duel>");
  EXPECT_EQ(result["reason"], "time");
  EXPECT_EQ(result["winning_team"], 2);
  EXPECT_EQ(result["elapsed_s"], 20);
  EXPECT_EQ(result["ended_unix_s"], 1.8e9 + 20);
  const auto& best = result["scoreboard"][0];
  const Ship& ship = scripted_match.battle.state().ships.at(best["ship_id"].get<std::size_t>() - 1);
  EXPECT_EQ(best["player_name"], scripted_match.match_state.roster[ship.id - 1].player_name);
  EXPECT_EQ(best["damage_dealt"], ship.score.damage_dealt);
  EXPECT_GE(best["damage_dealt"], result["scoreboard"][1]["damage_dealt"]);

  const std::vector<RecoveredMatch> rebuilt = restart();
  EXPECT_EQ(rebuilt.at(0).match_state, scripted_match.match_state);
  EXPECT_EQ(rebuilt[0].recorder, nullptr);
  fake_environment.time_s += recent_s + 1;
  EXPECT_THAT(restart(), IsEmpty());
}

TEST_F(Recording, ResultsComeFromTheHighestIdDown) {
  for (const MatchId id : {9, 100, 10}) play_out(3, id);
  disk.put("results/notes.json", "{}");
  EXPECT_THAT(journal().latest_results(2, {}),
              ElementsAre(HasSubstr("\"match_id\":100,"), HasSubstr("\"match_id\":10,")));
  EXPECT_EQ(find_result(disk, 11), std::nullopt);
}

TEST_F(Recording, ACrashAtAnyStepOfFinishingLosesNothing) {
  for (std::size_t changes = 1;; ++changes) {
    for (const auto& [file, content] : disk.files()) disk.remove(file);
    restart();
    ScriptedMatch scripted_match = play(300);
    disk.crash_after(changes);  // The first is the last flush.
    scripted_match.end();
    fake_environment.work();
    const bool has_crashed = disk.is_dead();
    fake_environment.time_s += 3600;
    EXPECT_THAT(restart(), IsEmpty());
    fake_environment.work();
    ASSERT_EQ(stored_events(), scripted_match.emitted) << changes;
    ASSERT_TRUE(is_compressed(*disk.open(path, Disk::Mode::read))) << changes;
    ASSERT_TRUE(nlohmann::json::accept(find_result(disk, 1).value()));
    ASSERT_THAT(disk.list("drafts"), IsEmpty());
    if (!has_crashed) break;
  }
  EXPECT_EQ(fake_environment.counts[Counter::recovery_failures], 0U);
}

TEST_F(Recording, AMatchOutlivesAFullDiskAndStaysEnded) {
  ScriptedMatch scripted_match = play(30);
  disk.set_capacity(disk.files().begin()->second.size() + bytes().size() + 1000);
  int done = 0;
  for (int i = 0; i < 100; ++i) {
    scripted_match.tick();
    scripted_match.flush([&] { ++done; });
    fake_environment.work();
  }
  EXPECT_EQ(done, 100);
  EXPECT_FALSE(scripted_match.recorder->is_recording());
  EXPECT_EQ(journal().unrecorded_matches(), 1U);
  EXPECT_THAT(fake_environment.errors, ElementsAre(HasSubstr("the disk is full")));

  disk.set_capacity(1 << 30);
  scripted_match.end();
  fake_environment.work();
  EXPECT_EQ(journal().unrecorded_matches(), 0U);
  EXPECT_TRUE(find_result(disk, 1));
  EXPECT_TRUE(restart().at(0).match_state.ending);
  EXPECT_EQ(verify().difference, std::nullopt);
}

TEST_F(Recording, AResultThatTheDiskRefusedIsWrittenOnceItWorks) {
  ScriptedMatch scripted_match = play(30);
  disk.set_failing(true);
  scripted_match.end();
  fake_environment.work();
  journal().run_maintenance();
  fake_environment.work();
  EXPECT_TRUE(journal().is_incomplete());

  disk.set_failing(false);
  journal().run_maintenance();
  fake_environment.work();
  EXPECT_FALSE(journal().is_incomplete());
  EXPECT_TRUE(find_result(disk, 1));
  EXPECT_TRUE(restart().at(0).match_state.ending);
}

TEST_F(Recording, EachFailureIsCountedButFewAreLogged) {
  disk.set_failing(true);
  for (MatchId id = 1; id <= 100; ++id) play(3, id);
  EXPECT_EQ(fake_environment.counts[Counter::journal_failures], 100U);
  EXPECT_EQ(fake_environment.errors.size(), 5U);
  EXPECT_EQ(journal().unrecorded_matches(), 0U);
  fake_environment.time_s += 60;
  play(3, 101);
  EXPECT_THAT(fake_environment.errors.back(), HasSubstr("95 more"));
}

TEST_F(Recording, ADiskThatTakesNothingCostsTheRecordingAndNotTheMemory) {
  ScriptedMatch scripted_match = play(3);
  const EncodedEvent large{std::make_shared<const std::string>(4 << 20, 'x')};
  int flushes = 0;
  for (; scripted_match.recorder->is_recording() && flushes < 100; ++flushes) {
    scripted_match.recorder->flush({&large, 1}, scripted_match.match_state, scripted_match.battle,
                                   {});
  }
  EXPECT_EQ(flushes, 33);
  EXPECT_THAT(fake_environment.errors, ElementsAre(HasSubstr("does not keep up")));
}

TEST_F(Recording, ALongStepIsWrittenAsItGoesAndCountsOnlyWithItsFlush) {
  plan.kind = MatchKind::stepped;
  catalog = barge_catalog(0);
  plan.battle.rules.citadel_share = 0;
  ScriptedMatch scripted_match = play(3);
  for (int i = 0; i < 100'000; ++i) scripted_match.tick();
  fake_environment.work();
  const std::string unflushed = bytes();
  EXPECT_GT(unflushed.size(), 500'000U);
  scripted_match.flush();
  fake_environment.work();
  EXPECT_EQ(hash_state(restart().at(0).battle), hash_state(scripted_match.battle.state()));
  EXPECT_EQ(stored_events(), scripted_match.emitted);
  disk.put(path, unflushed);
  EXPECT_EQ(restart().at(0).battle.tick, 3U);
}

TEST_F(Recording, AMatchKeepsItsContentWhenTheServerHasOther) {
  const ScriptedMatch scripted_match = play(90);
  play(90, 2);
  const std::string hash = hash_catalog(*catalog).whole;
  catalog = barge_catalog(9);
  std::vector<RecoveredMatch> rebuilt = restart();
  EXPECT_EQ(hash_catalog(*rebuilt.at(0).catalog).whole, hash);
  EXPECT_EQ(rebuilt[0].catalog, rebuilt.at(1).catalog);
  EXPECT_EQ(hash_state(rebuilt[0].battle), hash_state(scripted_match.battle.state()));
  EXPECT_EQ(disk.list("content").size(), 2U);

  disk.remove(content_path(hash));
  EXPECT_THAT(restart(), IsEmpty());
  EXPECT_THAT(fake_environment.errors, Contains(HasSubstr(hash)));
}

// A server that simulates otherwise than its recording says stands in for one of another version.
TEST_F(Recording, AfterAChangeOfRulesAMatchGoesOnFromItsLastCheckpoint) {
  MatchPlan other = plan;
  other.battle.time_scale = 3;
  ScriptedMatch scripted_match(other, catalog, journal().begin(1, plan, catalog));
  scripted_match.play(294);
  fake_environment.work();
  FakeDisk copy;
  copy.put(path, bytes());
  FakeEnvironment elsewhere;
  Journal upgraded(elsewhere.around(copy), {});
  EXPECT_EQ(upgraded.recover(catalog, recent_s).at(0).battle.tick, 3U);
  elsewhere.work();
  EXPECT_EQ(copy.files().at(copy_path(1, copy.files().at(path).size())), bytes());
  EXPECT_THAT(elsewhere.errors, ElementsAre(HasSubstr("has a different result in version")));

  scripted_match.recorder->save(scripted_match.match_state, scripted_match.battle, {});
  fake_environment.work();
  disk.crash([](std::size_t /*unsynced*/) { return 0; });
  EXPECT_EQ(hash_state(restart().at(0).battle), hash_state(scripted_match.battle.state()));
}

TEST_F(Recording, RetentionDeletesOnlyFinishedMatchesAndIdsNeverRepeat) {
  play(3, 1);
  for (const MatchId id : {4, 2, 3}) {
    play_out(30, id);
    fake_environment.time_s += 86'400;
  }
  const auto kept_under = [&](Retention retention) {
    restart(retention);
    fake_environment.work();
    return disk.list("replays").size();
  };
  for (const MatchId id : {4, 3}) disk.put(copy_path(id, 100), "as it was before a recovery");
  EXPECT_EQ(kept_under({}), 4U);
  EXPECT_EQ(kept_under({.days = 2.5}), 3U);
  EXPECT_FALSE(exists(disk, copy_path(4, 100)));
  EXPECT_TRUE(exists(disk, copy_path(3, 100)));
  EXPECT_FALSE(find_result(disk, 4));
  double stored_bytes = 0;
  for (const char* folder : {"replays", "results"}) {
    for (const Disk::FileInfo& entry : disk.list(folder))
      stored_bytes += static_cast<double>(entry.size);
  }
  EXPECT_EQ(kept_under({.gigabytes = (stored_bytes - 1) / 1e9}), 2U);
  EXPECT_TRUE(find_result(disk, 3));
  EXPECT_EQ(kept_under({.gigabytes = 1e-9}), 1U);
  EXPECT_THAT(disk.files(), Contains(Key(path)));
  EXPECT_FALSE(find_result(disk, 2));
  EXPECT_TRUE(find_result(disk, 3)) << "it is no more than a day old";
  restart();
  EXPECT_EQ(journal().last_match_id(), 4U);
}

TEST_F(Recording, ANewMatchNeverOverwritesAnOldOne) {
  play(30);
  const std::string before = bytes();
  EXPECT_FALSE(play(3).recorder->is_recording());
  EXPECT_EQ(bytes(), before);
}

}  // namespace
}  // namespace broadside::test
