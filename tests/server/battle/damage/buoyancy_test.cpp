// A box barge against Archimedes, and wrecks.

#include <gmock/gmock.h>

#include "tests/server/battle/battle_fixture.hpp"

namespace broadside::test {
namespace {

// It is 120 m long and 20 m wide, draws 8 m, and has 8 m of freeboard. Ship 2 shoots at it.
struct Barge : testing::Test, BattleFixture {
  Barge() {
    range.shell().fuze_delay_s = 0.001;
    range.shell().fuze_threshold_mm = 1;
    range.shell().damage = 1;
    range.settings.tick_hz = 5;
    range.settings.rules.water_seep_per_s = 0;
    range.settings.rules.hole_calibers = 12;
    ship_class() = {.hit_points = 1000,
                    .armor = ExactMesh(box({}, {10, 8, 60})),
                    .plates = {{"hull", 20}},
                    .displacement_t = 20 * 8 * 120 * sea_water_t_per_m3};
  }

  void add_compartment(Stretch zs_m, Stretch xs_m = {-10, 10}) {
    ship_class().compartments.push_back(box_compartment(
        "hold", CompartmentKind::hull, {xs_m.from, -8, zs_m.from}, {xs_m.to, 8, zs_m.to}));
  }

  void shoot(Vec3 from_m, Vec3 heading) {
    if (!battle) step({SpawnShip{.team = 1}, SpawnShip{1, 2, {{5000, 0, 0}}}});
    order(LaunchShell{.owner_id = 2, .from_m = from_m, .velocity_mps = heading * 600});
  }

  void hole_bottom(double z_m, double x_m = 0) { shoot({x_m, -8.1, z_m}, {0, 1, 0}); }
};

TEST_F(Barge, SettlesUntilItsIntactPartsCarryIt) {
  add_compartment({-20, 20});
  hole_bottom(0);
  wait_s(600);
  EXPECT_NEAR(ship().pose.position_m.y, 8 - 8 * 120 / 80.0, 0.02 * 4);
  EXPECT_NEAR(ship().pose.pitch_rad, 0, 1e-4);
  EXPECT_EQ(ship().pose.roll_rad, 0);
}

TEST_F(Barge, HoledInOneSideItListsAtFirstAndThenFloatsUpright) {
  add_compartment({-25, 25});
  shoot({10.1, -6, 0}, {-1, 0, 0});
  wait_s(30);
  EXPECT_LT(degrees(ship().pose.roll_rad), -5);
  wait_s(900);
  EXPECT_NEAR(ship().pose.position_m.y, 8 - 8 * 120 / 70.0, 0.02 * 5.7);
  EXPECT_NEAR(degrees(ship().pose.roll_rad), 0, 0.1);
}

// By lost buoyancy: the intact 110 m float at a mean draft T, and their center lies 5 m abaft the
// weight. The trim is that lever over the metacentric radius L²/(12·T).
TEST_F(Barge, TrimsTowardAFloodedEnd) {
  add_compartment({50, 60});
  hole_bottom(55);
  wait_s(600);
  const double draft_m = 8 * 120 / 110.0;
  const double slope = 5 * 12 * draft_m / (110 * 110);
  EXPECT_NEAR(std::tan(ship().pose.pitch_rad), slope, 0.02 * slope);
  const double settling_m = draft_m - 8 + 5 * slope;
  EXPECT_NEAR(-ship().pose.position_m.y, settling_m, 0.02 * settling_m);
}

// It has the buoyancy to lose half of its length.
TEST_F(Barge, FloatsWithTwoPercentToSpare) {
  add_compartment({-29.4, 29.4});
  hole_bottom(0);
  wait_s(2000);
  EXPECT_FALSE(ship().sunk);
  EXPECT_NEAR(ship().pose.position_m.y, 8 - 8 * 120 / 61.2, 0.02 * 7.7);
}

TEST_F(Barge, FoundersWithTwoPercentTooLittleAndItsAttackerScores) {
  add_compartment({-30.6, 30.6});
  hole_bottom(0);
  wait_s(2000);
  EXPECT_THAT(event_log.all<ShipSunk>(),
              testing::ElementsAre(testing::FieldsAre(1, 2, SinkingCause::foundered)));
  EXPECT_EQ(event_log.all<DamageDealt>().back().cause, DamageCause::flooding);
  EXPECT_EQ(ship(2).score.ships_sunk, 1);
}

TEST_F(Barge, OneThatCannotSinkStaysAfloat) {
  ship_class().hit_points.reset();
  add_compartment({-45, 45});
  hole_bottom(0);
  wait_s(1000);
  EXPECT_FALSE(ship().sunk);
  EXPECT_GT(ship().pose.position_m.y, -8);
}

TEST_F(Barge, CapsizesWithOneSideFlooded) {
  add_compartment({-40, 40}, {4, 10});
  hole_bottom(0, 7);
  wait_s(600);
  EXPECT_EQ(event_log.all<ShipSunk>().at(0).cause, SinkingCause::capsized);
  EXPECT_LT(degrees(ship().pose.roll_rad), -90);
}

TEST_F(Barge, AHoleAboveTheWaterlineFloodsOnceItGoesUnder) {
  add_compartment({-20, 20});
  add_compartment({20, 25});
  shoot({11, 2, 22}, {-1, 0, 0});
  wait_s(60);
  EXPECT_EQ(ship().flooded_share, 0);
  hole_bottom(0);
  while (!ship().compartments[1].is_flooding && battle->state().tick < 3000) step();
  EXPECT_NEAR(ship().pose.position_m.y, -2, 0.15);
  wait_s(10);
  EXPECT_GT(ship().compartments[1].water, 0);
}

TEST_F(Barge, AWreckStopsShellsUntilItHasGoneDown) {
  ship_class().plates[0].thickness_mm = 5000;
  step({SpawnShip{}, DamageShip{1, 1000}});
  const LaunchShell shot{.from_m = {-30, 1, 0}, .velocity_mps = {600, 0, 0}};
  wait_s(5);
  order(shot);
  EXPECT_EQ(event_log.outline(), "hull stopped; stopped");
  wait_s(15);
  const Pose gone = ship().pose;
  for (const double x_m : {-10, 10}) {
    for (const double z_m : {-60, 60}) {
      EXPECT_LT(CoordinateFrame(gone).world_from_ship({x_m, 8, z_m}).y, 0);
    }
  }
  order(LaunchShell{.from_m = gone.position_m - Vec3{12, 0, 0}, .velocity_mps = {600, 0, 0}});
  EXPECT_EQ(event_log.all<PlateHit>().size(), 1);
  EXPECT_EQ(ship().pose, gone);
}

TEST_F(Barge, NoMoreThanFourFiresBurnAtOnce) {
  range.shell() = bursting_shell(ShellKind::he);
  range.shell().fire_chance = 1;
  range.shell().damage = 1;
  for (int i = 0; i < 8; ++i) add_compartment({-60.0 + 15 * i, -45.0 + 15 * i});
  for (int i = 0; i < 8; ++i) shoot({11, 4, -52.0 + 15 * i}, {-1, 0, 0});
  wait_s(50);
  EXPECT_EQ(std::ranges::count_if(ship().compartments,
                                  [](const CompartmentState& one) { return one.fire.has_value(); }),
            4);
}

}  // namespace
}  // namespace broadside::test
