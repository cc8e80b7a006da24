// Tests shells at the boundary between the sea and a ship.

#include <gtest/gtest.h>

#include "ballistics/math.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

TEST(WaterCases, WaterSlowsAShellSmoothlyAndANearMissStillStrikes) {
  FiringRange range;
  range.remove_gravity_and_air();
  range.add_target(wall(0), {{"belt", 900}}, {});
  const Vec3 heading{std::cos(radians(15)), -std::sin(radians(15)), 0};
  const auto land_short = [&](double short_m) {
    return range.fire(Vec3{-short_m, 0, 0} - heading * 100, heading * 500);
  };
  for (const double short_m : {2.0, 10.0}) {
    const EventLog event_log = land_short(short_m);
    EXPECT_EQ(event_log.outline(), "water, belt stopped; stopped");
    EXPECT_LT(length(event_log.all<WaterEntered>().at(0).point_m - Vec3{-short_m, 0, 0}), 1e-9);
    EXPECT_NEAR(event_log.all<PlateHit>().at(0).speed_in_mps,
                500 * std::exp(-392.94 * 0.406 * 0.406 / 1225 * short_m / heading.x), 0.01);
  }
  EXPECT_EQ(land_short(50).outline(), "water; splash");
}

FiringRange floating_box() {
  FiringRange range;
  range.shell().fuze_threshold_mm = 500;
  range.add_target(box({}, {10, 5, 50}), {{"hull", 20}}, {}).compartments = {
      box_compartment("hold", CompartmentKind::hull, {-10, -5, -50}, {10, 5, 50})};
  return range;
}

TEST(WaterCases, TheSeaDoesNotGetIntoTheShip) {
  const EventLog event_log = floating_box().fire({0, 50, 0}, {50, -500, 0});
  EXPECT_EQ(event_log.outline(), "hull through, hull through, water; splash");
  EXPECT_NEAR(event_log.all<WaterEntered>().at(0).point_m.y, -5, 1e-4);
  const std::vector<PlateHit> hits = event_log.all<PlateHit>();
  EXPECT_NEAR(hits.at(1).speed_in_mps, hits[0].verdict.speed_out_mps, 0.5);
}

TEST(WaterCases, AShellInAShipThatSinksIsInTheSea) {
  FiringRange range = floating_box();
  range.catalog.ship_classes[0].hit_points = 1;
  range.settings.rules.sinking_s = 0;
  range.catalog.shell_types.push_back(bursting_shell(ShellKind::he));
  const EventLog event_log =
      range.fire({{.from_m = {0, -1, 0}, .velocity_mps = {0, 0, 100}},
                  {.shell_type = 1, .from_m = {0, 9, 0}, .velocity_mps = {0, -500, 0}}});
  EXPECT_EQ(event_log.outline(), "hull through; burst, water; splash");
}

TEST(WaterCases, AShellCanEnterTheWaterTwiceAndLeaveIt) {
  FiringRange range = floating_box();
  range.shell().fuze_delay_s = 0.2;
  EXPECT_EQ(range.fire({-22, 1, 0}, {600, -60, 0}).outline(),
            "water, hull through, hull through, water; splash");
  EXPECT_EQ(range.fire({30, -1, 0}, {300, 300, 0}).outline(), "water; burst");
  range.shell() = bursting_shell(ShellKind::he);
  const EventLog event_log = range.fire({-22, 1, 0}, {600, -60, 0});
  EXPECT_EQ(event_log.outline(), "water; splash");
  EXPECT_EQ(event_log.all<ShellEnded>().at(0).point_m.y, 0);
}

TEST(WaterCases, ACompartmentThatEndsAtTheWaterlineIsDryWhateverItsShape) {
  for (const bool is_mesh : {false, true}) {
    FiringRange range = floating_box();
    Compartment& hold = range.catalog.ship_classes[0].compartments[0];
    hold.box.max_m.y = 0;
    if (is_mesh) hold.mesh = ExactMesh(box({0, -2.5, 0}, {10, 2.5, 50}));
    EXPECT_EQ(range.fire({0, 50, 0}, {50, -500, 0}).outline(),
              "hull through, hull through, water; splash");
  }
}

TEST(WaterCases, ADeckAtTheSeasLevelIsMetBeforeTheSea) {
  FiringRange range;
  range.add_target(quad({}, {20, 0, 0}, {0, 0, 20}), {{"deck", 100}}, {});
  const EventLog event_log = range.fire({-100, 10, 0}, {700, -70, 0});
  EXPECT_EQ(event_log.outline(), "deck ricochet, water; splash");
  EXPECT_GT(event_log.all<WaterEntered>().at(0).point_m.x, 3000);
  range.shell() = bursting_shell(ShellKind::he);
  EXPECT_EQ(range.fire({-100, 10, 0}, {700, -70, 0}).outline(), "deck stopped; burst");
  EXPECT_EQ(range.fire({}, {700, -70, 0}).outline(), "deck stopped; burst");
}

// In some of these a tick ends between the plate and the surface.
TEST(WaterCases, AShellThatRisesThroughAPlateJustUnderTheSurfaceKeepsRising) {
  FiringRange range;
  range.shell().fuze_delay_s = 1;
  range.add_target(quad({0, -0.002, 0}, {20, 0, 0}, {0, 0, 20}), {{"lid", 5}}, {});
  for (int i = 0; i < 100; ++i) {
    const double at_s = 1.0 / 30 - 0.003 / 300 - i * 1e-7;
    EXPECT_EQ(range.fire({{.from_m = {0, -0.005, 0}, .velocity_mps = {300, 300, 0}, .at_s = at_s}})
                  .outline(),
              "water, lid through; burst");
  }
}

TEST(WaterCases, LeavingACompartmentWhereThereIsNoPlateIsEnteringTheSeaAtAnyTickRate) {
  for (const double tick_hz : {5.0, 30.0, 240.0}) {
    FiringRange range = floating_box();
    range.settings.tick_hz = tick_hz;
    range.remove_gravity_and_air();
    range.add_target(wall(0), {{"far", 900}}, {{20, 0, 0}});
    range.catalog.ship_classes[0].armor = ExactMesh(wall(-10));
    const EventLog event_log = range.fire({0, -1, 0}, {700, 0, 0});
    EXPECT_NEAR(event_log.all<WaterEntered>().at(0).point_m.x, 10, 1e-9);
    EXPECT_NEAR(event_log.all<PlateHit>().at(0).speed_in_mps,
                700 * std::exp(-392.94 * 0.406 * 0.406 / 1225 * 10), 0.01);
  }
}

}  // namespace
}  // namespace broadside::test
