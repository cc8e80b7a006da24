#include <filesystem>

#include <storage.pb.h>

#include "ballistics/random.hpp"
#include "server/content/library.hpp"
#include "server/journal/disk/real_disk.hpp"
#include "server/journal/format/checks.hpp"
#include "server/journal/format/content_file.hpp"
#include "server/journal/format/malformed.hpp"
#include "tests/server/journal/tampered_recording.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Optional;
using testing::ThrowsMessage;

TEST_F(TamperedRecording, VerifyNamesTheTickOfACommandThatWasNotRecorded) {
  ScriptedMatch scripted_match = play(99);
  const std::vector<Command> secret{Steer{1, -1, 0}};
  scripted_match.battle.step(secret);
  scripted_match.recorder->record_tick({}, scripted_match.battle);
  scripted_match.play(50);
  fake_environment.work();
  EXPECT_EQ(verify().difference, "at tick 99, the state differs");
}

TEST_F(TamperedRecording, VerifyComparesEventsAndCheckpointsToo) {
  play(330);
  const std::string honest = bytes();
  forge_flushes([](RecordedFlush& flush) { flush.events.clear(); });
  EXPECT_THAT(verify().difference, Optional(HasSubstr("an event happens that is not recorded")));
  disk.put(path, honest);
  forge_checkpoints([](BattleState& state) { state.ships[0].repair_at_tick += state.tick / 300; });
  EXPECT_THAT(verify().difference, Optional(HasSubstr("at tick 302, the checkpoint")));
}

TEST_F(TamperedRecording, AWrongStateIsRefused) {
  play(3);
  const std::string honest = bytes();
  const std::vector<std::function<void(BattleState&)>> wrongs{
      [](BattleState& state) { state.ships[0].ship_class = 1; },
      [](BattleState& state) { state.ships[0].id = 2; },
      [](BattleState& state) { state.ships[0].team = 3; },
      [](BattleState& state) { state.ships[0].turrets.clear(); },
      [](BattleState& state) { state.ships[0].pose.yaw_rad = NAN; },
      [](BattleState& state) { state.ships[0].compartments[0].fire = FireState{3}; },
      [](BattleState& state) { state.ships.pop_back(); },
      [](BattleState& state) { state.shells.push_back({.shell_type = 1}); },
      [](BattleState& state) { state.shells.push_back({.owner_id = 3}); },
      [](BattleState& state) { state.tick = 4; }};
  for (const auto& wrong : wrongs) {
    disk.put(path, honest);
    forge_checkpoints(wrong);
    EXPECT_THAT(restart(), IsEmpty());
  }
  EXPECT_EQ(fake_environment.counts[Counter::recovery_failures], wrongs.size());
}

TEST_F(TamperedRecording, ScrambledRecordsWithGoodChecksumsAreRefusedOrHarmless) {
  play(60);
  const std::string honest = bytes();
  Random random(1, Purpose::bot, {});
  const auto below = [&](std::size_t count) {
    return static_cast<std::size_t>(random.uniform(0, static_cast<double>(count)));
  };
  for (int trial = 0; trial < 1000; ++trial) {
    disk.put(path, honest);
    forge([&](RecordKind /*kind*/, std::string& body) {
      if (below(20) == 0) body[below(body.size())] = static_cast<char>(below(256));
    });
    for (const RecoveredMatch& rebuilt : restart())
      Battle(rebuilt.plan.battle, catalog, rebuilt.battle).step();
  }
  EXPECT_GT(fake_environment.counts[Counter::recovery_failures], 300U);
}

TEST_F(TamperedRecording, EventsAreReadUnderRulesThatAreGone) {
  const ScriptedMatch scripted_match = play(300);
  forge([](RecordKind kind, std::string& body) {
    if (kind != RecordKind::header) return;
    auto header = decode_header(body).value;
    header.rules.ruleset = "ancient";
    body = encode_header(header);
  });
  EXPECT_EQ(stored_events(), scripted_match.emitted);
  EXPECT_THAT([&] { verify(); }, ThrowsMessage<InputError>(HasSubstr("no ruleset \"ancient\"")));
}

TEST_F(Recording, ACompressedFileThatIsCutShortGivesItsStart) {
  catalog = barge_catalog(0);
  plan.battle.rules.citadel_share = 0;
  const ScriptedMatch scripted_match = play_out(3000);
  disk.put(path, bytes().substr(0, bytes().size() / 2));
  const std::vector<std::string> events = stored_events();
  EXPECT_GT(events.size(), scripted_match.emitted.size() / 5);
  EXPECT_TRUE(std::equal(events.begin(), events.end(), scripted_match.emitted.begin()));
}

TEST(StoredContent, TheBundledFleetFightsAlikeAndNoStateOfItIsRefused) {
  const auto bundled = load_catalog({});
  const ContentHashes hashes = hash_catalog(*bundled);
  FakeDisk disk;
  store_catalog(disk, *bundled, hashes.whole);
  const auto stored = std::make_shared<const Catalog>(read_catalog(disk, hashes.whole));
  EXPECT_EQ(hash_catalog(*stored), hashes);
  EXPECT_THAT(catalog_to_message(*bundled).SerializeAsString(), testing::Not(HasSubstr(".toml")));

  FakeEnvironment fake_environment;
  Journal journal(fake_environment.around(disk), {});
  MatchPlan plan{.seats = 10, .ships = {0, 1, 2, 3, 4}};
  plan.battle.map = 0;
  ScriptedMatch first(plan, bundled, journal.begin(1, plan, bundled));
  ScriptedMatch second(plan, stored, journal.begin(2, plan, stored));
  for (std::uint32_t tick = 0; tick < 3000; ++tick) {
    std::vector<Command> commands;
    if (tick > 0 && tick % 7 == 0) {
      commands.emplace_back(
          LaunchShell{0, 0, {0, 20.0 - tick % 40, 0}, {300, -5, 0}, tick % 2 * 1e9});
    }
    if (tick == 1000) commands = {TuneShip{3, {}, 10}, DamageShip{5, 1e9}};
    if (tick == 2000) commands = {RemoveShip{1}, PoseShip{2, {{9e5, 0, 0}}, {{1000, 0, 0}, 6}}};
    first.tick(commands);
    second.tick(commands);
    if (tick % 50 == 0) {
      second.battle =
          Battle(plan.battle, stored, decode_checkpoint(encode_checkpoint(second.battle.state())));
    }
    ASSERT_NO_THROW(check_battle_state(first.battle.state(), plan.battle, *bundled)) << tick;
  }
  EXPECT_GT(first.battle.state().ships[3].score.shells_fired, 0U);
  EXPECT_EQ(hash_state(first.battle.state()), hash_state(second.battle.state()));
}

TEST(StoredContent, AWrongCatalogIsRefused) {
  const std::vector<std::function<void(Catalog&)>> wrongs{
      [](Catalog& catalog) { catalog.shell_types.clear(); },
      [](Catalog& catalog) { catalog.shell_types[0].mass_kg = 0; },
      [](Catalog& catalog) { catalog.ship_classes[0].plates.clear(); },
      [](Catalog& catalog) { catalog.ship_classes[0].batteries.clear(); },
      [](Catalog& catalog) { catalog.ship_classes[0].turrets[0].module = 1; },
      [](Catalog& catalog) { catalog.ship_classes[0].compartments[0].turret = 1; },
      [](Catalog& catalog) { catalog.ship_classes[0].detection_m = NAN; },
      [](Catalog& catalog) { catalog.ship_classes[0].turrets[0].elevation_max_deg = 1e9; },
      [](Catalog& catalog) {
        catalog.maps.push_back({"no spawns", 1000, 1000});
      }};
  for (const auto& wrong : wrongs) {
    Catalog catalog = *barge_catalog();
    wrong(catalog);
    EXPECT_THROW(catalog_from_message(catalog_to_message(catalog)), Malformed);
  }
}

TEST(StoredContent, ThatIsCutShortOrUnderAnotherIdIsDamaged) {
  FakeDisk disk;
  store_catalog(disk, *barge_catalog(), "0");
  EXPECT_EQ(hash_catalog(read_catalog(disk, "0")), hash_catalog(*barge_catalog()));
  const std::string whole = disk.files().at(content_path("0"));
  disk.put(content_path("1"), whole);
  disk.put(content_path("0"), whole.substr(0, whole.size() - 10));
  for (const char* const id : {"0", "1"}) {
    EXPECT_THAT([&] { read_catalog(disk, id); }, ThrowsMessage<InputError>(HasSubstr("damaged")));
  }
}

TEST(StoredContent, OfANewerFormatIsNotCalledDamaged) {
  FakeDisk disk;
  disk.put(content_path("0"), std::string("BSCT\3\0\0\0", 8));
  EXPECT_THAT([&] { read_catalog(disk, "0"); },
              ThrowsMessage<InputError>(HasSubstr("use a newer")));
}

TEST(StoredContent, IsPickedByNameOutOfALargerCatalog) {
  const ContentHashes wanted = hash_catalog(*barge_catalog());
  Catalog larger = *barge_catalog();
  larger.shell_types.insert(larger.shell_types.begin(), {.name = "another"});
  larger.ship_classes[0].batteries[0].shell_types = {1};
  EXPECT_EQ(hash_catalog(std::get<Catalog>(pick_content(wanted, {}, larger))), wanted);
  larger.ship_classes[0].plates[0].thickness_mm += 1;
  EXPECT_THAT(std::get<1>(pick_content(wanted, {}, larger)),
              ElementsAre("the ship \"barge\" differs"));
  larger.ship_classes.clear();
  EXPECT_THAT(std::get<1>(pick_content(wanted, {}, larger)),
              ElementsAre("the ship \"barge\" is missing"));
}

TEST(DataDirectory, IsPrivateAndForOneServer) {
  const ScratchDir scratch;
  const fs::path dir = scratch.path() / "new" / "data/";
  std::unique_ptr<Disk> disk = open_data_dir(dir);
  EXPECT_THAT([&] { open_data_dir(dir); }, ThrowsMessage<DiskError>(HasSubstr("another server")));
  {
    FakeEnvironment fake_environment;
    Journal journal(fake_environment.around(*disk), {});
    const auto catalog = barge_catalog();
    const MatchPlan plan{.name = "sample", .seats = 2};
    journal.recover(catalog, recent_s);
    ScriptedMatch scripted_match(plan, catalog, journal.begin(1, plan, catalog));
    scripted_match.play(330);
    scripted_match.end();
    fake_environment.work();
    EXPECT_THAT(fake_environment.errors, IsEmpty());
  }
  EXPECT_TRUE(fs::exists(dir / "results/1.json"));
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(scratch.path())) {
    EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none) << entry;
  }
  disk.reset();
  EXPECT_NO_THROW(open_data_dir(dir));
  EXPECT_THROW(open_data_dir(dir / "lock" / "below"), DiskError);
}

}  // namespace
}  // namespace broadside::test
