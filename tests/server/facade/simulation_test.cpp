#include "broadside/simulation.hpp"

#include <gmock/gmock.h>

#include "ballistics/vec3.hpp"

namespace broadside::test {
namespace {

using testing::HasSubstr;

const Content& bundled() {
  static const Content content;
  return content;
}

auto refuses(const char* words) { return testing::ThrowsMessage<InputError>(HasSubstr(words)); }

TEST(Facade, AShellIsWhereItWasAimedWhenItsTimeIsUp) {
  Simulation battle(bundled(), {.rules = "historical", .tick_hz = 100, .time_scale = 2});
  const ShellTypeIndex shell_type = bundled().shell_type("iowa_ap");
  const Vec3 from_m{0, 10, 0};
  const Aim aim = battle.aim(shell_type, from_m, {12'000, 500, 0}, {0, 0, 15});
  ASSERT_TRUE(aim.in_range);
  EXPECT_NEAR(aim.aim_point_m.z, 15 * aim.flight_s, 0.02);

  battle.step({LaunchShell{shell_type, no_ship, from_m, aim.velocity_mps}});
  while (battle.time_s() < aim.flight_s) battle.step();
  const ShellStatus shell = battle.shells().at(0);
  const Vec3 back_m = shell.velocity_mps * (2 * (battle.time_s() - aim.flight_s));
  EXPECT_LT(length(shell.position_m - back_m - aim.aim_point_m), 0.02);
}

TEST(Facade, ARestoredBattleAndACopyReachTheSameHash) {
  Simulation battle(bundled(), {.map_name = "open_sea", .fog_of_war = true});
  const ShipClassIndex iowa = bundled().ship_class("iowa");
  battle.step({SpawnShip{iowa, 1, {}, 1}, SpawnShip{iowa, 2, {{0, 0, 3000}}},
               FireSalvo{1, 0, bundled().shell_type("iowa_he"), {0, 8, 3000}}});
  ASSERT_FALSE(battle.shells().empty());
  const SavedBattle saved = battle.save();
  Simulation copy = battle;
  const auto run_on = [](Simulation& one) {
    for (int tick = 0; tick < 300; ++tick) one.step();
    return one.state_hash();
  };
  const std::uint64_t expected = run_on(battle);
  battle.restore(saved);
  EXPECT_EQ(battle.tick(), 1U);
  EXPECT_EQ(run_on(battle), expected);
  EXPECT_EQ(run_on(copy), expected);
}

TEST(Facade, AfterARestoreShellsMeetTheShipsOfThatState) {
  Simulation battle(bundled());
  Simulation other = battle;
  other.step({SpawnShip{bundled().ship_class("fletcher"), 1}});
  const SavedBattle with_fletcher = other.save();
  const auto undamaged = other.ships().at(0).hit_points;
  const auto fire = [&](Simulation& one) {
    one.step({LaunchShell{bundled().shell_type("iowa_ap"), no_ship, {-40, 2, 0}, {700, 0, 0}}});
    while (!one.shells().empty()) one.step();
    return one.state_hash();
  };
  const std::uint64_t expected = fire(other);
  ASSERT_LT(other.ships().at(0).hit_points, undamaged);

  battle.step({SpawnShip{bundled().ship_class("yamato"), 1}});
  battle.restore(with_fletcher);
  EXPECT_EQ(fire(battle), expected);
}

TEST(Facade, RemovedShipsKeepTheirShellsAndStillCountInTheVerdict) {
  Simulation battle(bundled(), {.mode = "annihilation", .duration_s = 20});
  const ShipClassIndex fletcher = bundled().ship_class("fletcher");
  battle.step({SpawnShip{fletcher, 1, {{0, 0, 50'000}}}, SpawnShip{fletcher, 2}});
  const ShellTypeIndex shell = bundled().shell_type("fletcher_he");
  const Vec3 from_m{4000, 9, 0};
  for (ShipId id = 3; id < 6; ++id) {
    std::vector<Command> commands{SpawnShip{fletcher, 1, {{50'000, 0, 0}}}};
    if (id == 4)
      commands.emplace_back(
          LaunchShell{shell, id, from_m, battle.aim(shell, from_m, {0, 2, 0}).velocity_mps});
    commands.emplace_back(RemoveShip{id});
    battle.step(commands);
  }
  // Team 1 has a quarter of its hit points left, and team 2 about 0.3.
  battle.step({DamageShip{2, 0.69 * battle.ships().at(1).hit_points.value()},
               SpawnShip{.ship_class = fletcher, .pose = {{-50'000, 0, 0}}}});
  ShipId attacker_id = no_ship;
  while (!battle.ending()) {
    for (const Event& event : battle.step().events) {
      if (const auto* dealt = std::get_if<DamageDealt>(&event.what))
        attacker_id = dealt->attacker_id;
    }
  }
  EXPECT_EQ(attacker_id, 4U);
  EXPECT_EQ(battle.ending()->winner, 2U);
}

TEST(Facade, ABattleWithAModeCountsDownAndGivesItsVerdict) {
  Simulation battle(bundled(), {.map_name = "open_sea", .mode = "domination", .duration_s = 60});
  const ShipClassIndex fletcher = bundled().ship_class("fletcher");
  battle.step({StartBattle{5}, SpawnShip{fletcher, 1, {{0, 0, 9000}}}, SpawnShip{fletcher, 2}});
  EXPECT_EQ(battle.phase(), Phase::countdown);
  while (!battle.ending()) battle.step();
  EXPECT_EQ(battle.time_s(), 65);
  EXPECT_EQ(battle.ending(), (Ending{Ending::Reason::time, 2}));
}

TEST(Facade, AWrongNameOrSettingIsRefusedWithItsCure) {
  EXPECT_THAT([] { bundled().ship_class("iowo"); }, refuses("did you mean \"iowa\""));
  EXPECT_THAT([] { bundled().shell_type_name(99); }, refuses("no shell type 99"));
  EXPECT_THAT([] { Content("nowhere"); }, refuses("no such content directory"));
  const std::vector<std::pair<SimulationSettings, const char*>> wrongs{
      {{.mode = "domination"}, "needs zones"},
      {{.mode = "sandbax"}, "did you mean \"sandbox\""},
      {{.rules = "arcadia"}, "did you mean \"arcade\""},
      {{.constants = {{"gravity", 1}}}, "did you mean \"gravity_mps2\""},
      {{.constants = {{"gravity_mps2", -1}}}, "gravity_mps2 cannot be -1"},
      {{.constants = {{"fragments", 1.5}}}, "a whole number"},
      {{.map_name = "open"}, "no map named"},
      {{.tick_hz = NAN}, "from 5 to 240"},
      {{.time_scale = 0}, "from 0.1 to 10"}};
  for (const auto& wrong : wrongs) {
    EXPECT_THAT([&] { Simulation(bundled(), wrong.first); }, refuses(wrong.second));
  }
}

TEST(Facade, ACommandOutOfBoundsIsNamedAndNothingIsDone) {
  Simulation battle(bundled());
  const std::uint64_t hash = battle.state_hash();
  const std::vector<std::pair<Command, const char*>> wrongs{
      {SpawnShip{.team = 3}, "commands[1].team"},
      {SpawnShip{.at_team_spawn = true}, "team"},
      {SpawnShip{.pose = {.roll_rad = NAN}}, "pose"},
      {SpawnShip{.drift = Drift{{800, 0, 800}}}, "drift"},
      {Steer{.rudder = 1.01}, "rudder"},
      {AimBattery{.aim_point_m = {0, NAN, 0}}, "aim_point_m"},
      {FireSalvo{.aim_point_m = {2e6, 0, 0}}, "aim_point_m"},
      {LaunchShell{.velocity_mps = {3001, 0, 0}}, "velocity_mps"},
      {LaunchShell{.at_s = NAN}, "at_s"},
      {LaunchShell{.at_s = 0.034}, "give it to a later step"},
      {PoseShip{.turret_turns_rad = {INFINITY}}, "turret_turns_rad"},
      {DamageShip{.amount = -1}, "amount"},
      {HealShip{.amount = NAN}, "amount"},
      {TuneShip{.visibility = Visibility{3}}, "visibility"},
      {TuneShip{.reload_scale = 0}, "reload_scale"}};
  for (const auto& wrong : wrongs) {
    const auto step = [&] { battle.step({SpawnShip{}, wrong.first}); };
    EXPECT_THAT(step, refuses(wrong.second));
  }
  EXPECT_EQ(battle.state_hash(), hash);
  EXPECT_THAT([&] { battle.aim(99, {}, {}); }, refuses("no shell type 99"));
  EXPECT_THAT([&] { battle.aim(0, {}, {NAN, 0, 0}); }, refuses("target_m"));
  EXPECT_EQ(battle.step({Steer{.ship_id = 1}}).receipts.at(0).refusal, Refusal::unknown_ship);
}

TEST(Facade, ShipsAreListedUntilTheyAreRemoved) {
  Simulation battle(bundled(), {.map_name = "archipelago"});
  const SpawnShip spawn{
      .ship_class = bundled().ship_class("fletcher"), .team = 2, .at_team_spawn = true};
  battle.step({spawn, spawn, RemoveShip{1}, DamageShip{2, 1e9}});
  const std::vector<ShipStatus> ships = battle.ships();
  ASSERT_EQ(ships.size(), 1);
  EXPECT_EQ(bundled().ship_class_name(ships[0].ship_class), "fletcher");
  EXPECT_EQ(ships[0].turret_turns_rad.size(), 7);  // Five gun mounts and two of tubes.
  EXPECT_TRUE(ships[0].sunk);
}

TEST(Facade, ShowsTorpedoesSmokeAndModifiers) {
  Simulation battle(bundled(), {.fog_of_war = true});
  const ShellTypeIndex torpedo = bundled().shell_type("fletcher_torpedo");
  const TorpedoId id = battle
                           .step({SpawnShip{bundled().ship_class("fletcher"), 2},
                                  LaunchTorpedo{torpedo, 1, {0, 0, 100}}, UseConsumable{1, "smoke"},
                                  TuneShip{.ship_id = 1, .range_scale = 2}})
                           .receipts[1]
                           .id;
  const TorpedoStatus running = battle.torpedoes().at(0);
  EXPECT_EQ(running.torpedo_id, id);
  EXPECT_DOUBLE_EQ(running.position_m.z, 100 + running.velocity_mps.z / 30);
  EXPECT_EQ(running.seen_by, Teams::only(2));
  const Modifiers modifiers = battle.ships().at(0).modifiers;
  EXPECT_EQ(modifiers.range_scale, 2);
  EXPECT_EQ(battle.smoke().at(0).radius_m, modifiers.smoke_radius_m);
  EXPECT_THROW(battle.step({AddEffect{1, "x", Modifiers{.speed_scale = 11}}}), InputError);
}

}  // namespace
}  // namespace broadside::test
