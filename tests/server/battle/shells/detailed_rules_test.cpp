// What the ruleset `detailed` adds along a shell's path.

#include <gmock/gmock.h>

#include "ballistics/math.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

struct Detailed : testing::Test {
  Detailed() {
    range.settings.rules = rules_named("detailed").value();
    range.shell().figures["detailed"].piercing = {1, 0.08, 0};
  }

  static Plate belt(double thickness_mm) {
    return {.name = "belt", .thickness_mm = thickness_mm, .armor = ArmorKind::face_hardened};
  }

  EventLog fire_level(double speed_mps) const {
    return range.fire(site - Vec3{3, 0, 0}, {speed_mps, 0, 0});
  }

  EventLog fire_at_sea(double fall_deg, Vec3 at_m = {}) const {
    const Vec3 heading{std::cos(radians(fall_deg)), -std::sin(radians(fall_deg)), 0};
    return range.fire(at_m - heading * 5, heading * 600);
  }

  FiringRange range;
};

// At 500 m/s the shell beats 537 mm with its cap, and 413 mm without.
TEST_F(Detailed, TheCapComesOffOneCaliberBeyondThePlateThatTakesIt) {
  for (const auto& [apart_m, outcome] :
       {std::pair{0.39, PlateOutcome::penetrated}, {0.42, PlateOutcome::stopped}}) {
    range.catalog.ship_classes.clear();
    range.ships.clear();
    range.add_target(wall(-apart_m, 0) + wall(0, 1), {{"skin", 38}, belt(450)});
    const std::vector<PlateHit> hits = fire_level(510).all<PlateHit>();
    EXPECT_TRUE(hits.at(0).verdict.loses_cap);
    EXPECT_FALSE(hits.at(1).verdict.loses_cap);
    EXPECT_EQ(hits[1].verdict.outcome, outcome);
  }
}

TEST_F(Detailed, AShellGoesOnAlongItsTurnedPath) {
  range.remove_gravity_and_air();
  range.add_target(wall(0, 0) + wall(5, 1), {belt(350), {"far", 5}});
  const Vec3 heading{std::cos(radians(30)), 0, std::sin(radians(30))};
  const std::vector<PlateHit> hits = range.fire(site - heading, heading * 520).all<PlateHit>();
  ASSERT_GT(hits.at(0).verdict.turn_deg, 5);
  EXPECT_NEAR(hits.at(1).ship_point_m.z, 5 * std::tan(radians(30 - hits[0].verdict.turn_deg)),
              1e-4);
}

TEST_F(Detailed, ABrokenShellDoesNotBurstAndDoesAQuarterOfItsDamage) {
  range.add_target(wall(0), {belt(510)}).compartments = {
      box_compartment("vitals", CompartmentKind::citadel, {0, -9, -9}, {30, 9, 9})};
  const EventLog broken = fire_level(500);
  EXPECT_EQ(broken.outline(), "belt through; dud");
  EXPECT_TRUE(broken.all<ShellEnded>().at(0).is_broken);
  EXPECT_THAT(broken.all<ShellEnded>()[0].fragments_m, testing::IsEmpty());
  EXPECT_EQ(broken.all<DamageDealt>().at(0).amount, 2500);
  EXPECT_EQ(fire_level(600).all<DamageDealt>().at(0).amount, 10'000);
}

TEST_F(Detailed, OneShellInTenIsADud) {
  range.shell().figures.erase("detailed");
  range.add_target(wall(0), {belt(100)});
  const std::vector<LaunchShell> shots(
      2000, {.from_m = site - Vec3{3, 0, 0}, .velocity_mps = {600, 0, 0}});
  const auto duds =
      std::ranges::count(range.fire(shots).all<ShellEnded>(), EndReason::dud, &ShellEnded::reason);
  EXPECT_NEAR(static_cast<double>(duds), 200, 40);
}

TEST_F(Detailed, ApSkipsOffTheSeaBelowSevenDegrees) {
  const std::vector<WaterEntered> touches = fire_at_sea(6.9).all<WaterEntered>();
  const Vec3 out_mps = touches.at(0).skip_velocity_mps.value();
  EXPECT_NEAR(length(out_mps), 0.6 * 600, 0.2);
  EXPECT_NEAR(degrees(std::asin(direction(out_mps).y)), 6.9, 0.02);
  EXPECT_GT(touches.at(1).point_m.x, 2000);
  EXPECT_FALSE(touches.back().skip_velocity_mps);
  EXPECT_EQ(fire_at_sea(7.1).outline(), "water; splash");
}

TEST_F(Detailed, ANearMissHolesThinPlatingAndNotThick) {
  range.shell() = bursting_shell(ShellKind::he);
  range.settings.rules.fragments = 64;
  ShipClass& ship = range.add_target(box({}, {6, 4, 50}), {{"hull", 10}}, {});
  ship.compartments = {box_compartment("hold", CompartmentKind::hull, {-6, -4, -50}, {6, 4, 50})};
  const EventLog log = fire_at_sea(20, {-9, 0, 0});
  EXPECT_EQ(log.outline(), "water; burst");
  EXPECT_EQ(log.all<CompartmentChanged>().at(0).change, CompartmentChange::flooding_started);
  EXPECT_THAT(log.all<DamageDealt>(), testing::IsEmpty());
  ship.plates[0].thickness_mm = 40;
  EXPECT_THAT(fire_at_sea(20, {-9, 0, 0}).all<CompartmentChanged>(), testing::IsEmpty());
}

}  // namespace
}  // namespace broadside::test
