#include <gtest/gtest.h>

#include "tests/server/battle/battle_fixture.hpp"

namespace broadside::test {
namespace {

using Reason = Ending::Reason;
using Points = std::vector<std::uint32_t>;

// One zone of 1,000 m at the origin. Every ship has 60,000 hit points.
struct Modes : testing::Test, BattleFixture {
  Modes() {
    range.settings.mode = "annihilation";
    map().zones = {{"A", {}, 1000}};
  }

  static SpawnShip at(Team team, double x_m, double throttle = 0) {
    return {battleship, team, {{x_m, 0, 0}}, throttle};
  }
  static PoseShip move(ShipId ship_id, double x_m) { return {ship_id, {{x_m, 0, 0}}}; }
  static DamageShip sink(ShipId ship_id, ShipId attacker_id = no_ship) {
    return {ship_id, 1e9, attacker_id};
  }

  const BattleProgress& progress() const { return battle->state().progress; }
  double now_s() const { return range.settings.time_s(battle->state().tick); }

  template <class What>
  std::vector<std::pair<double, What>> seen() const {
    std::vector<std::pair<double, What>> found;
    for (const Event& event : event_log.events) {
      if (const auto* const what = std::get_if<What>(&event.what))
        found.emplace_back(event.time_s, *what);
    }
    return found;
  }

  double capture() const {
    const auto [time_s, zone] = seen<ZoneChanged>().back();
    return zone.progress + zone.progress_per_s * (now_s() - time_s);
  }

  // Gives ships one compartment, in which a shell does damage.
  void add_compartment() {
    ship_class().compartments = {{.name = "hull",
                                  .kind = CompartmentKind::hull,
                                  .box = {{-16, -10, -130}, {16, 10, 130}},
                                  .volume_m3 = 1e5}};
  }

  // A shell that reaches a ship at x_m within a second.
  static LaunchShell shot_at(double x_m, ShipId owner_id) {
    return {0, owner_id, {x_m - 200, 1, 3}, {800, 0, 0}};
  }
};

TEST_F(Modes, ShipsAndGunsAreHeldUntilTheCountdownEnds) {
  range.settings.duration_s = 10;
  step({HoldStart{}, at(1, 0, 1), at(2, 5000, 1)});
  const FireSalvo salvo{1, 0, 0, {0, 0, 8000}};
  wait_s(20);
  EXPECT_EQ(order(salvo), Refusal::not_started);
  const double start_s = now_s() + 3;
  EXPECT_FALSE(order(StartBattle{3}));
  wait_s(3 - 2.0 / range.settings.tick_hz);
  EXPECT_EQ(order(salvo), Refusal::not_started);
  EXPECT_EQ(ship().pose, Pose{});

  EXPECT_FALSE(order(salvo));
  EXPECT_GT(ship().pose.position_m.z, 0);
  EXPECT_EQ(order(HoldStart{}), Refusal::already_started);
  ASSERT_EQ(seen<MatchStarted>().size(), 1);
  EXPECT_NEAR(seen<MatchStarted>()[0].first, start_s, 1e-9);
  EXPECT_NEAR(seen<MatchStarted>()[0].second.until_s, start_s + 10, 1e-9);
  while (!progress().ending) step();
  EXPECT_NEAR(now_s(), start_s + 10, 1e-9);
  EXPECT_EQ(progress().ending, (Ending{Reason::time, no_team}));
}

TEST_F(Modes, AShellInFlightCanTurnAWinIntoADraw) {
  add_compartment();
  step({at(1, 0), at(2, 5000), DamageShip{1, 59'999}});
  step({shot_at(0, 2), sink(2, 1)});
  EXPECT_EQ(progress().phase, Phase::ending);
  EXPECT_FALSE(progress().ending);
  EXPECT_EQ(order(FireSalvo{1, 0, 0, {0, 0, 8000}}), Refusal::battle_ending);
  wait_s(60);
  EXPECT_EQ(progress().ending, (Ending{Reason::sunk, no_team}));
}

TEST_F(Modes, TheVerdictWaitsForTorpedoes) {
  const auto type = static_cast<ShellTypeIndex>(range.catalog.shell_types.size());
  range.catalog.shell_types.push_back(
      {.kind = ShellKind::torpedo, .muzzle_speed_mps = 100, .torpedo = {.range_m = 1000}});
  step({at(1, 0), at(2, 5000), LaunchTorpedo{type, 2, {100, 0, -1000}}, sink(2)});
  EXPECT_EQ(order(LaunchTorpedo{type, 1}), Refusal::battle_ending);
  while (!progress().ending) step();
  EXPECT_NEAR(now_s(), 10, 0.1);
  EXPECT_EQ(progress().ending, (Ending{Reason::sunk, 1}));
}

TEST_F(Modes, TheVerdictDoesNotWaitForATorpedoThatNoShipCanMeet) {
  const auto type = static_cast<ShellTypeIndex>(range.catalog.shell_types.size());
  range.catalog.shell_types.push_back(
      {.kind = ShellKind::torpedo, .muzzle_speed_mps = 100, .torpedo = {.range_m = 9000}});
  step({at(1, 0), at(2, 5000), LaunchTorpedo{type, 2, {3000, 0, 0}}, sink(2)});
  EXPECT_EQ(progress().ending, (Ending{Reason::sunk, 1}));
}

TEST_F(Modes, ARespawnedShipKeepsItsScore) {
  step({at(1, 0), at(2, 5000), DamageShip{2, 5000, 1}});
  SpawnShip respawn = at(1, -2000);
  respawn.replaces_id = 1;
  respawn.keeps_score = true;
  step({respawn});
  EXPECT_EQ(ship(3).score.damage_dealt, 5000);
}

TEST_F(Modes, ALateShipCannotSwingTheVerdict) {
  range.settings.duration_s = 2;
  step({at(1, 0), at(2, 5000), DamageShip{1, 36'000}, DamageShip{2, 24'000}});
  SpawnShip late = at(1, -2000);
  late.is_late = true;
  step({late});
  late.pose.position_m.x = -4000;
  late.replaces_id = 1;
  step({late});
  EXPECT_TRUE(ship(1).removed);
  EXPECT_EQ(ship(4).hit_points, 60'000);
  wait_s(2);
  EXPECT_EQ(progress().ending, (Ending{Reason::time, 2}));
}

TEST_F(Modes, SinkingEndsNoSandbox) {
  range.settings.mode = "sandbox";
  step({at(1, 0), at(2, 5000), sink(2)});
  wait_s(1);
  EXPECT_FALSE(progress().ending);
}

TEST_F(Modes, OneShipTakesAZoneIn45SecondsAndWinsOnItsPoints) {
  range.settings.mode = "domination";
  range.settings.rules.points_to_win = 324;
  step({at(1, 999), at(2, 5000)});
  while (!progress().ending) step();
  const auto changes = seen<ZoneChanged>();
  ASSERT_EQ(changes.size(), 3);
  EXPECT_EQ(changes[1].second.taker, 1);
  EXPECT_EQ(changes[2].second.owner, 1);
  EXPECT_NEAR(changes[2].first, 45, 1e-9);
  EXPECT_NEAR(now_s(), 65, 1e-9);
  EXPECT_EQ(progress().points, (Points{324, 300}));
  EXPECT_EQ(progress().ending, (Ending{Reason::points, 1}));
  EXPECT_DOUBLE_EQ(ship().score.zones_captured, 1);
}

TEST_F(Modes, AnEnemyHaltsACaptureAndAShipThatLeavesLosesItsShare) {
  range.settings.mode = "domination";
  step({at(1, 0), at(1, 400), at(2, 5000)});
  wait_s(15 - 1.0 / range.settings.tick_hz);
  EXPECT_NEAR(capture(), 0.5, 1e-9);
  order(move(3, -600));
  wait_s(60);
  EXPECT_TRUE(seen<ZoneChanged>().back().second.is_contested);
  EXPECT_NEAR(capture(), 0.5, 1e-9);
  order(move(2, 1001));
  EXPECT_NEAR(capture(), 0.25, 1e-9);
  order(sink(1, 3));
  EXPECT_NEAR(ship(3).score.zones_defended, 0.25, 1e-9);
  EXPECT_EQ(progress().zones[0].taker, 2);
  EXPECT_EQ(progress().points, (Points{250, 335}));
}

TEST_F(Modes, AHitHalvesThatShipsShare) {
  range.settings.mode = "domination";
  add_compartment();
  step({at(1, 0), at(2, 5000)});
  wait_s(20);
  step({shot_at(0, 2)});
  while (seen<DamageDealt>().empty() && now_s() < 30) step();
  const double before = (now_s() - 1 / range.settings.tick_hz) / 45;
  EXPECT_NEAR(ship(2).score.zones_defended, before / 2, 1e-9);
  EXPECT_NEAR(capture(), now_s() / 45 - before / 2, 1e-9);
}

TEST_F(Modes, AHitOnAShipThatOnlyAnAllySeesCountsForThatAlly) {
  range.settings.fog_of_war = true;
  add_compartment();
  step({at(1, 0), at(2, 15'000), at(2, 9000), at(2, 8000)});
  step({shot_at(0, 2)});
  wait_s(2);
  step({shot_at(0, 3)});
  wait_s(2);
  ASSERT_GT(ship(3).score.damage_dealt, 0);
  EXPECT_EQ(ship(4).score.spotting_damage, seen<DamageDealt>().at(0).second.amount);
  EXPECT_EQ(ship(3).score.spotting_damage, 0);
}

TEST_F(Modes, ATeamLosesAtNoPoints) {
  range.settings.mode = "domination";
  range.settings.rules.starting_points = 40;
  step({at(1, -5000), at(1, -6000), at(2, 5000), sink(1)});
  EXPECT_EQ(progress().points, (Points{0, 75}));
  EXPECT_EQ(progress().ending, (Ending{Reason::points, 2}));
}

TEST_F(Modes, OnTimeDominationGoesByPointsNotHitPoints) {
  range.settings.mode = "domination";
  range.settings.duration_s = 51;
  step({at(1, 0), at(2, 5000), DamageShip{1, 50'000}});
  wait_s(51);
  EXPECT_EQ(progress().ending, (Ending{Reason::time, 1}));
}

}  // namespace
}  // namespace broadside::test
