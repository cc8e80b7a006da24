// A shell leaves along its barrel, or the order is refused with the reason.

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "server/battle/gunnery/blind_sectors.hpp"
#include "tests/server/battle/battle_fixture.hpp"

namespace broadside::test {
namespace {

// The turret's pivot is at z = 40 and its muzzle at z = 60, both 20 m up.
struct Gunnery : testing::Test, BattleFixture {
  // It is 10 m wide, and from the muzzle its top is 14° up.
  void add_funnel() { ship_class().armor = ExactMesh(box({0, 15, 105}, {5, 15, 5})); }
};

TEST_F(Gunnery, AnAimPointThatTheBarrelsCannotPointAtIsRefused) {
  step({SpawnShip{}});
  EXPECT_EQ(order(FireSalvo{1, 0, 0, {0, 0, 52}}), Refusal::too_close);
  EXPECT_EQ(order(FireSalvo{1, 0, 0, {0, 0, 200}}), Refusal::elevation_limit);
  EXPECT_EQ(order(FireSalvo{1, 0, 0, {0, 900, 72}}), Refusal::elevation_limit);
  EXPECT_EQ(order(FireSalvo{1, 0, 0, {0, 0, 400}}), std::nullopt);
}

TEST_F(Gunnery, ATurretHoldsItsFireWhileItsOwnShipIsInTheWay) {
  add_funnel();
  step({SpawnShip{}});
  EXPECT_EQ(order(FireSalvo{1, 0, 0, {0, 0, 9000}}), Refusal::blind_sector);
  EXPECT_EQ(order(FireSalvo{1, 0, 0, {0, 1000, 3000}}), std::nullopt);
}

TEST_F(Gunnery, TheTurretsThatAreClearFireAndTheOthersStayLoaded) {
  add_funnel();
  Turret wing = ship_class().turrets[0];
  wing.pivot_m.x = wing.muzzles_m[0].x = 12;
  ship_class().turrets.push_back(wing);
  step({SpawnShip{}, FireSalvo{1, 0, 0, {0, 0, 9000}}});
  ASSERT_EQ(event_log.all<ShellFired>().size(), 1);
  EXPECT_EQ(event_log.all<ShellFired>()[0].from_m.x, 12);
  EXPECT_EQ(ship().turrets[0].loaded_at_tick, 0);
}

TEST_F(Gunnery, BlindSectorsFollowFromTheMesh) {
  add_funnel();
  // The funnel's near corners bear 4.8° from the pivot.
  EXPECT_THAT(blind_sectors(ship_class(), 0), testing::ElementsAre(testing::FieldsAre(-5, 5, 20)));
}

TEST_F(Gunnery, AGunThatIsModeledInsideTheHullStillFires) {
  ship_class().armor = ExactMesh(box({}, {30, 30, 100}));
  step({SpawnShip{}});
  EXPECT_EQ(order(FireSalvo{1, 0, 0, {0, 0, 9000}}), std::nullopt);
  EXPECT_THAT(blind_sectors(ship_class(), 0), testing::IsEmpty());
}

TEST_F(Gunnery, ABarrelThatReachesIntoAnotherShipDoesNotPassItsArmor) {
  range.shell() = bursting_shell(ShellKind::he);
  ShipClass& bunker = ship_class(destroyer);
  bunker.armor = ExactMesh(box({0, 20, 0}, {10, 5, 10}));
  bunker.plates[0].thickness_mm = 600;
  bunker.compartments = {
      box_compartment("vitals", CompartmentKind::citadel, {-10, 15, -10}, {10, 25, 10})};
  step({SpawnShip{.drift = Drift{}},
        SpawnShip{.ship_class = destroyer, .pose = {{0, 0, 62}}, .drift = Drift{}},
        FireSalvo{1, 0, 0, {0, 0, 5000}}});
  wait_s(1);
  EXPECT_EQ(event_log.outline(), "hull stopped; burst");
  EXPECT_NEAR(event_log.all<PlateHit>().at(0).point_m.z, 52, 1e-5);
  EXPECT_THAT(event_log.all<DamageDealt>(), testing::IsEmpty());
}

RC_GTEST_PROP(Shells, LeaveAlongTheirBarrelsAndClearOfTheirOwnShip, (std::uint64_t seed)) {
  Random random = seeded(seed);
  BattleFixture trial;
  ShipClass& ship_class = trial.ship_class();
  ship_class.armor = ExactMesh(box({0, 20, -10}, {8, 20, 20}) + box({}, {16, 10, 130}));
  ship_class.turrets[0].traverse_dps = 360;
  ship_class.batteries[0].reload_s = 0;
  const Pose pose{{}, random.uniform(0, 6), 0, random.uniform(-0.2, 0.2)};
  trial.step({SpawnShip{.pose = pose, .drift = Drift{}}});
  for (int i = 0; i < 5; ++i) {
    const double reach_m = std::array{100.0, 1000.0, 12'000.0}[random.bits() % 3];
    const Vec3 aim_m = point_within({reach_m, reach_m / 20, reach_m}, random);
    trial.order(AimBattery{1, 0, aim_m});
    trial.wait_s(0.6);
    const double turn_rad = trial.ship().turrets[0].turn_rad;
    if (trial.order(FireSalvo{1, 0, 0, aim_m})) continue;

    const ShellFired fired = trial.event_log.all<ShellFired>().back();
    const CoordinateFrame frame(pose);
    const Vec3 heading = frame.turn_to_ship(direction(fired.velocity_mps));
    const Vec3 muzzle_m = frame.ship_from_world(fired.from_m);
    RC_ASSERT(heading.y >= std::sin(radians(-5)) && heading.y <= std::sin(radians(45)));
    RC_ASSERT(ship_class.armor.count_crossings({muzzle_m, muzzle_m + heading * 500}) == 0U);
    // On a deck that slopes, elevating a gun also swings it aside.
    const double off_rad = nearest_turn_rad(std::atan2(heading.x, heading.z) - turn_rad, 0);
    RC_ASSERT(std::abs(off_rad) < radians(5));
  }
}

TEST_F(Gunnery, ARepairWithNothingToMendIsNotSpent) {
  step({SpawnShip{}});
  EXPECT_EQ(order(Repair{1}), Refusal::nothing_to_repair);
  EXPECT_EQ(ship().repair_at_tick, 0);
}

}  // namespace
}  // namespace broadside::test
