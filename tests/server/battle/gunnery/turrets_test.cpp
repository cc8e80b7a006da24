// Turrets, and the commands by which a director moves and changes ships.

#include <gmock/gmock.h>

#include "tests/server/battle/battle_fixture.hpp"

namespace broadside::test {
namespace {

struct Turrets : testing::Test, BattleFixture {
  double turn_deg() const { return degrees(ship().turrets[0].turn_rad); }
  static Vec3 on_bearing(double bearing_deg) {
    return Vec3{0, 0, 40} + CoordinateFrame({.yaw_rad = radians(bearing_deg)}).bow() * 9000;
  }
};

TEST_F(Turrets, TraverseAtTheirRateTheShortWayRound) {
  step({SpawnShip{}, AimBattery{1, 0, on_bearing(170)}});
  wait_s(3 - 1 / 30.0);
  EXPECT_NEAR(turn_deg(), 30, 1e-9);
  wait_s(15);
  EXPECT_NEAR(turn_deg(), 170, 1e-9);
  order(AimBattery{1, 0, on_bearing(-170)});
  wait_s(2);
  EXPECT_NEAR(turn_deg(), 190, 1e-9);
}

TEST_F(Turrets, KeepToTheirArcsAndWaitAtTheNearerEnd) {
  ship_class().turrets[0].arc = {radians(-140), radians(150)};
  step({SpawnShip{}, AimBattery{1, 0, on_bearing(170)}});
  wait_s(20);
  EXPECT_NEAR(turn_deg(), 150, 1e-9);
  EXPECT_EQ(order(FireSalvo{1, 0, 0, on_bearing(170)}), Refusal::not_on_target);
  order(AimBattery{1, 0, on_bearing(-130)});
  wait_s(15 - 1 / 30.0);
  EXPECT_NEAR(turn_deg(), 0, 1e-9);
  wait_s(15);
  EXPECT_NEAR(turn_deg(), -130, 1e-9);
}

TEST_F(Turrets, HoldAPointInTheWorldWhileTheShipTurnsAndHeels) {
  ship_class().handling.heel_deg = 5;
  const Vec3 aim_m{8000, 0, 3000};
  step({SpawnShip{.throttle = 1}, Steer{1, 1, 1}, AimBattery{1, 0, aim_m}});
  wait_s(40);
  const CoordinateFrame frame(ship().pose);
  ASSERT_EQ(order(FireSalvo{1, 0, 0, aim_m}), std::nullopt);
  const Vec3 barrel_m =
      frame.ship_from_world(event_log.all<ShellFired>().at(0).from_m) - Vec3{0, 20, 40};
  const Vec3 sight_m = frame.ship_from_world(aim_m) - Vec3{0, 20, 40};
  EXPECT_LT(length(barrel_m - direction({sight_m.x, 0, sight_m.z}) * 20), 1e-6);
}

TEST_F(Turrets, FireOnlyWhenOnTargetAndEachLoadsByItself) {
  Turret aft = ship_class().turrets[0];
  aft.rest_rad = radians(180);
  ship_class().turrets.push_back(aft);
  step({SpawnShip{}});
  const FireSalvo salvo{1, 0, 0, on_bearing(60)};
  std::vector<double> fired_s;
  for (int tick = 0; tick < 30 * 20; ++tick) {
    const double now_s = range.settings.time_s(battle->state().tick - 1);
    if (!order(salvo)) fired_s.push_back(now_s);
  }
  using testing::DoubleNear;
  EXPECT_THAT(fired_s, testing::ElementsAre(DoubleNear(5.8, 0.04), DoubleNear(11.8, 0.04),
                                            DoubleNear(15.8, 0.04)));
}

TEST_F(Turrets, OneThatIsOutOfActionStopsTurning) {
  ship_class().compartments = {
      box_compartment("fore", CompartmentKind::turret, {-9, -9, -9}, {9, 9, 9})};
  ship_class().turrets[0].module = 0;
  range.shell() = bursting_shell(ShellKind::he);
  ship_class().armor = ExactMesh(box({}, {9, 9, 9}));
  step({SpawnShip{}, AimBattery{1, 0, on_bearing(90)},
        LaunchShell{.from_m = {-15, 5, 0}, .velocity_mps = {700, 0, 0}}});
  wait_s(5);
  EXPECT_NEAR(turn_deg(), 1 / 3.0, 1e-9);
}

TEST_F(Turrets, TheirArmorAndTheirCompartmentTurnWithThem) {
  ship_class().compartments = {
      box_compartment("fore", CompartmentKind::turret, {-4, 18, 44}, {4, 22, 46})};
  ship_class().compartments[0].turret = 0;
  range.remove_gravity_and_air();
  const LaunchShell from_port{.from_m = {100, 20, 40}, .velocity_mps = {-700, 0, 0}};
  step({SpawnShip{}, from_port});
  wait_s(1);
  EXPECT_TRUE(event_log.all<PlateHit>().empty());

  order(AimBattery{1, 0, on_bearing(60)});
  wait_s(7);
  order(from_port);
  wait_s(1);
  const PlateHit hit = event_log.all<PlateHit>().at(0);
  EXPECT_EQ(hit.turret, "fore");
  EXPECT_NEAR(hit.verdict.obliquity_deg, 30, 1e-4);
  EXPECT_LT(length(hit.ship_point_m - Vec3{5 / std::cos(radians(30)), 20, 40}), 1e-5);
  EXPECT_EQ(event_log.all<DamageDealt>().at(0).compartment, "fore");
}

TEST_F(Turrets, APlatesSpeedIncludesItsTurrets) {
  ship_class().turrets[0].traverse_dps = 90;
  range.remove_gravity_and_air();
  // The shot is just ahead of the face and 3 m to starboard, where a turn to port moves the face
  // toward it at 3·ω.
  step({SpawnShip{}, AimBattery{1, 0, on_bearing(90)},
        LaunchShell{.from_m = {-3, 20, 45.01}, .velocity_mps = {0, 0, -500}}});
  const Vec3 plate_mps = Vec3{5, 0, 3} * radians(90);
  EXPECT_NEAR(event_log.all<PlateHit>().at(0).speed_in_mps, length(Vec3{0, 0, -500} - plate_mps),
              0.01);
}

TEST_F(Turrets, NoShellTunnelsThroughOneThatTurns) {
  ship_class().turrets[0].traverse_dps = 30;
  range.settings.rules.ricochets_max = 0;
  std::vector<Command> commands{SpawnShip{.drift = Drift{{0, 0, 15}, 0.05}},
                                AimBattery{1, 0, on_bearing(90)}};
  for (int i = 0; i < 100; ++i) {
    commands.emplace_back(
        LaunchShell{.from_m = {0.5, 20, 60 + i * 1.37}, .velocity_mps = {0, 0, -800}});
  }
  step(commands);
  wait_s(1);
  EXPECT_EQ(event_log.all<PlateHit>().size(), 100);
}

struct Director : testing::Test, BattleFixture {
  // A shell hangs in the air 20 m to port of the ship's middle.
  void begin() {
    range.remove_gravity_and_air();
    step({SpawnShip{.team = 1, .drift = Drift{}},
          LaunchShell{.from_m = {20, 1, 0}, .velocity_mps = {0, 0, 0.01}}});
  }
};

TEST_F(Director, ANearPoseSweepsWhatIsOnTheWay) {
  begin();
  order(PoseShip{1, {{10, 0, 0}}});
  EXPECT_EQ(event_log.all<PlateHit>().size(), 1);
  EXPECT_NEAR(ship().velocity_mps.x, 300, 1e-9);
}

TEST_F(Director, APoseThatJumpsSweepsNothing) {
  begin();
  order(PoseShip{1, {{60, 0, 0}}});
  order(PoseShip{1, {{60, 0, 0}, radians(-170)}});
  order(PoseShip{1, {{37, 0, 0}, radians(-170)}, {}, true});
  order(PoseShip{1, {{20, 0, 0}, radians(-170)}, {}, true});
  EXPECT_TRUE(event_log.all<PlateHit>().empty());
  EXPECT_EQ(ship().pose.position_m.x, 20);
}

TEST_F(Director, AnglesTakeTheShortWayRoundAndTheShipGoesOnByItsDrift) {
  step({SpawnShip{.pose = {.yaw_rad = radians(179)}, .drift = Drift{}}});
  order(PoseShip{1, {{}, radians(-179), 0.1, 0.2}, {{3, 0, 0}}, false, {radians(355)}});
  EXPECT_NEAR(degrees(ship().yaw_rate_rad_per_s), 60, 1e-9);
  EXPECT_NEAR(degrees(ship().turrets[0].turn_rad), -5, 1e-9);
  wait_s(2);
  EXPECT_NEAR(ship().pose.position_m.x, 6, 1e-9);
  EXPECT_EQ(ship().pose.roll_rad, 0.2);
  EXPECT_EQ(order(PoseShip{.ship_id = 1, .turret_turns_rad = {0, 0}}), Refusal::wrong_turret_count);
}

TEST_F(Director, APlayersShipSailsOnFromWhereItIsPutButNeverBeyondTheBorder) {
  step({SpawnShip{.throttle = 1}});
  order(PoseShip{1, {{90'000, 0, 0}, radians(-90)}});
  wait_s(10);
  EXPECT_NEAR(ship().pose.position_m.x, 50'000 - 160, 1e-6);
}

TEST_F(Director, AShipThatIsSpawnedBeyondTheBorderBeginsOnIt) {
  step({SpawnShip{.pose = {{90'000, 0, 0}}}});
  EXPECT_EQ(ship().pose.position_m, (Vec3{50'000, 0, 0}));
  EXPECT_EQ(ship().velocity_mps, Vec3{});
}

TEST_F(Director, APlayersShipStaysAfloatAndUprightAndIsNeverPutOnLand) {
  map().islands.emplace_back(box({3000, 0, 0}, {400, 50, 400}));
  step({SpawnShip{}});
  EXPECT_EQ(order(PoseShip{1, {{3000, 0, 0}}}), Refusal::on_land);
  EXPECT_EQ(order(SpawnShip{.pose = {{3000, 0, 0}}}), Refusal::on_land);
  EXPECT_EQ(order(PoseShip{1, {{1000, 20, 0}, 1, 0.5, 0.7}}), std::nullopt);
  EXPECT_EQ(ship().pose, (Pose{{1000, 0, 0}, 1}));
}

TEST_F(Director, ItsShipsPassOverAndUnderOthers) {
  step({SpawnShip{}, SpawnShip{.pose = {{0, 21, -300}}, .drift = Drift{{0, 0, 50}}},
        SpawnShip{.pose = {{0, -21, 300}}, .drift = Drift{{0, 0, -50}}}});
  wait_s(12);
  EXPECT_EQ(ship().pose, Pose{});
}

TEST_F(Director, DamagesHealsAndSinksWithinTheShipsHitPoints) {
  step({SpawnShip{.team = 1}, SpawnShip{.team = 2, .pose = {{900, 0, 0}}}});
  step({DamageShip{1, 1000, 2}, HealShip{1, 5000}});
  EXPECT_THAT(event_log.all<ShipHealed>().at(0), testing::FieldsAre(1, 1000, 60'000));
  order(DamageShip{1, 1e9, 2});
  EXPECT_EQ(event_log.all<DamageDealt>().at(1).amount, 60'000);
  EXPECT_THAT(ship(2).score, testing::FieldsAre(61'000, 1, 0, 0, 0, 0, 0, 0, 0));
  EXPECT_EQ(order(HealShip{1, 5}), Refusal::sunk);
  EXPECT_EQ(order(DamageShip{2, 5, 3}), Refusal::unknown_ship);
}

TEST_F(Director, ScalesSpeedAndReloadEvenWhileLoading) {
  const FireSalvo salvo{1, 0, 0, {0, 0, 9000}};
  step({SpawnShip{.throttle = 1}, salvo});
  wait_s(2 - 1 / 30.0);
  order(TuneShip{.ship_id = 1, .speed_scale = 0.5, .reload_scale = 0.25});
  wait_s(2 - 2 / 30.0);
  EXPECT_EQ(order(salvo), Refusal::reloading);
  EXPECT_EQ(order(salvo), std::nullopt);
  EXPECT_EQ(ship().turrets[0].loaded_at_tick, 120 + 75);
  wait_s(20);
  EXPECT_EQ(ship().speed_mps, 8);
}

TEST_F(Director, ARemovedShipIsGoneAndItsShellsFlyOn) {
  range.settings.ships_max = 2;
  range.remove_gravity_and_air();
  step({SpawnShip{}, SpawnShip{.pose = {{900, 0, 0}}},
        LaunchShell{.owner_id = 1, .from_m = {0, 1, 0}, .velocity_mps = {700, 0, 0}}});
  step({RemoveShip{1}, RemoveShip{2}});
  wait_s(6);
  EXPECT_EQ(event_log.outline(), "expired");
  EXPECT_EQ(event_log.all<ShipRemoved>().size(), 2);
  EXPECT_EQ(order(RemoveShip{1}), Refusal::unknown_ship);
  EXPECT_EQ(order(Steer{1}), Refusal::unknown_ship);
  EXPECT_EQ(order(SpawnShip{}), Refusal::too_many_ships);
}

}  // namespace
}  // namespace broadside::test
