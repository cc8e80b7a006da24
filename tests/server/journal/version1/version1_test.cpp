#include "server/journal/version1/version1.hpp"

#include <filesystem>

#include "ballistics/random.hpp"
#include "common/read_file.hpp"
#include "server/journal/disk/data_dir.hpp"
#include "server/journal/format/content_file.hpp"
#include "server/journal/format/malformed.hpp"
#include "server/journal/schema/codec.hpp"
#include "tests/server/journal/fixture.hpp"

namespace broadside::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

TEST(Version1, ACheckpointOpensAndNoPartOfOneDoes) {
  const std::string sample = read_file(TESTS_DIR "/server/journal/version1/state_v1.bin", 1 << 20);
  const BattleState state =
      decode_checkpoint(version1::decode_checkpoint(sample).SerializeAsString());
  EXPECT_EQ(state.tick, 120U);
  ASSERT_EQ(state.ships.size(), 8U);
  EXPECT_EQ(state.ships[7].hit_points, 250000);
  ASSERT_EQ(state.shells.size(), 16U);
  EXPECT_NEAR(length(state.shells[7].launch.velocity_mps), 762, 1e-9);
  EXPECT_EQ(state.shells[7].seen_by, Teams::all());
  for (std::size_t size = 0; size < sample.size(); size += 37) {
    EXPECT_THROW(version1::decode_checkpoint(sample.substr(0, size)), Malformed);
  }
}

// The data directory of release 1.0, in which match 2 is unfinished.
class Migration : public Recording {
 protected:
  Migration() {
    path = "replays/2.bsr";
    reset_disk();
    original = bytes();
    events = stored_events();
    content_id = read().header().content.whole;
  }

  void reset_disk() {
    const std::filesystem::path data = TESTS_DIR "/compatibility/1.0/data";
    disk.revive();
    for (const auto& [file, content] : disk.files()) disk.remove(file);
    for (const auto& file : std::filesystem::recursive_directory_iterator(data)) {
      if (!file.is_regular_file()) continue;
      disk.put(file.path().lexically_relative(data).string(), read_file(file, 1 << 20));
    }
    disk.settle();
  }

  RecoveredMatch recover(Retention retention = {}) {
    std::vector<RecoveredMatch> recovered = restart(retention);
    std::erase_if(recovered, [](const RecoveredMatch& match) { return match.id != 2; });
    return std::move(recovered.at(0));
  }

  std::string original;
  std::vector<std::string> events;
  std::string content_id;
};

TEST_F(Migration, AMatchResumesTwiceAndEndsAndThenVerifiesFromItsFirstTick) {
  for (const bool ends : {false, true}) {
    RecoveredMatch recovered = recover();
    EXPECT_FALSE(recovered.plan.is_public);
    EXPECT_EQ(recovered.catalog->ship_classes.at(0).turrets.at(0).elevation_max_deg, 45);
    EXPECT_THAT(bytes(), StartsWith(std::string(recording_preamble)));
    ScriptedMatch match(std::move(recovered));
    match.play(60);
    ends ? match.end() : match.flush();
    fake_environment.work();
    events.insert(events.end(), match.emitted.begin(), match.emitted.end());
    EXPECT_EQ(stored_events(), events);
    RecordingReader reader = read();
    const VerifyResult verified =
        verify_recording(reader, std::make_shared<const Catalog>(read_catalog(disk, content_id)));
    EXPECT_EQ(verified.difference, std::nullopt);
    EXPECT_EQ(verified.ticks, match.battle.state().tick);
  }
  EXPECT_THAT(fake_environment.errors, IsEmpty());
}

TEST_F(Migration, ACrashOrAPowerCutAtAnyStepLosesNothing) {
  const RecoveredMatch expected = recover();
  const std::string migrated = bytes();
  Random random(1, Purpose::bot, {});
  bool has_crashed = true;
  for (std::size_t changes = 0; has_crashed; ++changes) {
    for (const bool cuts_power : {false, true}) {
      reset_disk();
      fake_environment.tasks.clear();
      disk.crash_after(changes);
      journals.push_back(std::make_unique<Journal>(fake_environment.around(disk), Retention{}));
      journal().recover(catalog, recent_s);
      fake_environment.work();
      has_crashed = disk.is_dead();
      cuts_power ? disk.cut_power(random) : disk.kill_process();
      ASSERT_TRUE(bytes() == original || bytes() == migrated) << changes;

      const RecoveredMatch recovered = recover();
      fake_environment.work();
      ASSERT_EQ(hash_state(recovered.battle), hash_state(expected.battle)) << changes;
      ASSERT_EQ(recovered.match_state, expected.match_state);
      ASSERT_EQ(bytes(), migrated);
      ASSERT_EQ(stored_events(), events);
      ASSERT_THAT(disk.list("drafts"), IsEmpty());
    }
  }
}

TEST_F(Migration, OnAFullDiskTheMatchGoesOnAndItsFileIsConvertedLater) {
  disk.set_capacity(0);
  ScriptedMatch match(recover());
  match.play(30);
  fake_environment.work();
  EXPECT_FALSE(match.recorder->is_recording());
  EXPECT_EQ(bytes(), original);

  disk.set_capacity(1 << 30);
  match.emitted.clear();
  match.flush();
  match.recorder->save(match.match_state, match.battle, {});
  fake_environment.work();
  EXPECT_EQ(hash_state(recover().battle), hash_state(match.battle.state()));
  const std::vector<std::string> stored = stored_events();
  ASSERT_GE(stored.size(), events.size());
  EXPECT_TRUE(std::equal(events.begin(), events.end(), stored.begin()));
}

TEST_F(Migration, ADamagedFileIsCopiedAsItWas) {
  original[original.size() - 100] ^= 1;
  disk.put(path, original);
  const std::uint32_t tick = recover().battle.tick;
  const std::vector<Disk::FileInfo> copies = disk.list("problems");
  ASSERT_EQ(copies.size(), 1U);
  EXPECT_EQ(disk.files().at("problems/" + copies[0].name), original);
  EXPECT_THAT(fake_environment.errors, testing::ElementsAre(HasSubstr(copies[0].name)));
  EXPECT_EQ(recover().battle.tick, tick);
}

TEST_F(Migration, ContentKeepsItsIdWhenItIsStoredAgain) {
  disk.remove("replays/1.bsr");
  ScriptedMatch match(recover({.keeps_finished = false}));
  const ContentHashes hashes = hash_catalog(read_catalog(disk, content_id));
  disk.remove(content_path(content_id));
  match.play(3);
  match.flush();
  fake_environment.work();
  EXPECT_EQ(hash_catalog(read_catalog(disk, content_id)), hashes);
}

}  // namespace
}  // namespace broadside::test
