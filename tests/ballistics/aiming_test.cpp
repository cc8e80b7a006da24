#include "ballistics/aiming.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "ballistics/dispersion.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

FlightModel model_of(const ArcadeGun& gun) {
  const ShellType type = ap_shell(gun);
  const Rules rules = default_rules();
  return ShellModel(type, rules).flight();
}

// Flies the solution's shell in small steps, and returns where it is after the flight time.
Vec3 flown_m(const FlightModel& model, const Gun& gun, const AimSolution& solution) {
  FlightState state{gun.muzzle_m, solution.velocity_mps};
  for (int i = 0; i < 1000; ++i)
    state = fly(model.air, model.drag, state, solution.flight_s / 1000);
  return state.position_m;
}

TEST(Aiming, FindsTheReferenceElevationsOnTheLowArc) {
  for (const ArcadeGun& gun : arcade_guns) {
    for (const ArcadeFlight& row : gun.flights) {
      const AimSolution aim =
          aim_at(model_of(gun), {{}, gun.muzzle_speed_mps}, {0, 0, row.range_m});
      EXPECT_TRUE(aim.in_range);
      // For some guns 45° is past the peak, and a lower arc gets there too.
      EXPECT_LT(aim.elevation_deg, row.elevation_deg + 0.01);
      EXPECT_NEAR(aim.elevation_deg, row.elevation_deg, row.elevation_deg < 45 ? 1e-4 : 4);
    }
  }
}

RC_GTEST_PROP(Aiming, ABatchAndSingleCallsAgreeToTheBit, (std::uint64_t seed)) {
  Random random = seeded(seed);
  const std::array models{model_of(arcade_guns.front()), model_of(arcade_guns.back())};
  std::vector<AimProblem> problems(2 + random.bits() % 18);
  for (AimProblem& problem : problems) {
    const double reach_m = random.uniform() < 0.1 ? 40'000 : 12'000;
    problem = {&models.at(random.bits() % 2),
               {point_within({100, 30, 100}, random), 800},
               point_within({reach_m, 400, reach_m}, random),
               point_within({20, 0, 20}, random)};
  }
  const std::vector<AimSolution> together = aim_all_ahead(problems, 2);
  for (std::size_t i = 0; i < problems.size(); ++i) {
    const auto& [model, gun, target_m, velocity_mps] = problems[i];
    const AimSolution alone = aim_ahead(*model, gun, target_m, velocity_mps, 2);
    RC_ASSERT(together[i].in_range == alone.in_range);
    RC_ASSERT(together[i].velocity_mps == alone.velocity_mps);
    RC_ASSERT(together[i].arrival.position_m == alone.arrival.position_m);
  }
}

RC_GTEST_PROP(Aiming, MeetsAMovingTargetAtAnyHeightAndBearing, (std::uint64_t seed)) {
  Random random = seeded(seed);
  const ArcadeGun& figures = arcade_guns[random.bits() % arcade_guns.size()];
  const FlightModel model = model_of(figures);
  const Gun gun{point_within({1e5, 10, 1e5}, random) + Vec3{0, 300, 0}, figures.muzzle_speed_mps};
  const Vec3 target_m = gun.muzzle_m + point_within({9000, 300, 9000}, random) * random.uniform();
  const Vec3 velocity_mps = point_within({20, 0, 20}, random);
  const double time_scale = random.uniform(0.5, 4);

  const AimSolution aim = aim_ahead(model, gun, target_m, velocity_mps, time_scale);
  RC_ASSERT(aim.in_range);
  RC_ASSERT(std::abs(length(aim.velocity_mps) - gun.muzzle_speed_mps) < 1e-9);
  const Vec3 met_m = target_m + velocity_mps * (aim.flight_s / time_scale);
  RC_ASSERT(length(flown_m(model, gun, aim) - met_m) < 0.02);
  RC_ASSERT(length(aim.arrival.position_m - met_m) < 0.02);
}

TEST(Aiming, FindsTheMaximumRangeToAMeter) {
  for (const ArcadeGun& figures : arcade_guns) {
    const FlightModel model = model_of(figures);
    const Gun gun{{}, figures.muzzle_speed_mps};
    const double reach_m = range_max_m(model, gun.muzzle_speed_mps);
    EXPECT_GE(reach_m, figures.flights.back().range_m);
    EXPECT_LT(reach_m, figures.flights.back().range_m * 1.01);
    EXPECT_TRUE(aim_at(model, gun, {reach_m - 0.5, 0, 0}).in_range);
    for (const double beyond_m : {0.5, 1e6}) {
      const AimSolution best = aim_at(model, gun, {reach_m + beyond_m, 0, 0});
      EXPECT_FALSE(best.in_range);
      EXPECT_NEAR(best.arrival.position_m.x, reach_m, 0.01);
    }
  }
}

TEST(Aiming, AShellReachesNoFartherThanItFliesBeforeItExpires) {
  const FlightModel vacuum{Air(default_rules().atmosphere), {}, 180};
  const double reach_m = 180 * std::sqrt(3000 * 3000 - 882 * 882);  // It must climb at 90 s · g.
  EXPECT_NEAR(range_max_m(vacuum, 3000), reach_m, 1);
  EXPECT_TRUE(aim_at(vacuum, {{}, 3000}, {reach_m - 1, 0, 0}).in_range);
  EXPECT_FALSE(aim_at(vacuum, {{}, 3000}, {reach_m + 1, 0, 0}).in_range);
}

TEST(Aiming, RangeIsJudgedWhereTheTargetWillBe) {
  const FlightModel model = model_of(arcade_guns[1]);
  const double reach_m = range_max_m(model, 762);
  EXPECT_TRUE(aim_ahead(model, {{}, 762}, {reach_m + 300, 0, 0}, {-15, 0, 0}, 1).in_range);
  EXPECT_FALSE(aim_ahead(model, {{}, 762}, {reach_m - 300, 0, 0}, {15, 0, 0}, 1).in_range);
}

TEST(Aiming, CopesWithTargetsStraightUpStraightDownAndAtTheMuzzle) {
  const FlightModel model = model_of(arcade_guns[1]);
  const Gun gun{{5, 20, 5}, 762};
  for (const Vec3 offset_m :
       {Vec3{}, Vec3{0, 100, 0}, Vec3{0, -20, 0}, Vec3{1e-9, 0, 0}, Vec3{0.1, 900, 0}}) {
    const AimSolution aim = aim_at(model, gun, gun.muzzle_m + offset_m);
    EXPECT_TRUE(aim.in_range) << offset_m.y;
    EXPECT_LT(length(flown_m(model, gun, aim) - gun.muzzle_m - offset_m), 0.01) << offset_m.y;
  }
  EXPECT_FALSE(aim_at(model, gun, {5, 9e5, 5}).in_range);
}

TEST(Dispersion, TheEllipseGrowsWithRangeAndTapersToNothing) {
  const Dispersion battleship{.slope = 0.010, .base_m = 60};
  const auto expect = [&](double range_m, double horizontal_m, double ratio) {
    const Ellipse ellipse = dispersion_ellipse(battleship, range_m, 20000);
    EXPECT_NEAR(ellipse.horizontal_m, horizontal_m, 1e-9);
    EXPECT_NEAR(ellipse.vertical_m, horizontal_m * ratio, 1e-9);
  };
  expect(0, 0, 0.2);
  expect(2500, 55, 0.275);
  expect(10000, 160, 0.5);
  expect(15000, 210, 0.55);
  expect(20000, 260, 0.6);
}

TEST(Dispersion, TheRadiusIsNormalAndCutOffAndTheDirectionUniform) {
  const Vec3 path{3, -1, 0};
  const Vec3 upward = direction({1, 3, 0});
  constexpr int shots = 40000;
  int within_one_deviation = 0;
  int in_first_eighth = 0;
  for (std::uint64_t id = 0; id < shots; ++id) {
    Random random(1, Purpose::dispersion, {id});
    const Vec3 offset_m = dispersion_offset_m({200, 100}, 2, path, random);
    ASSERT_NEAR(dot(offset_m, path), 0, 1e-9);
    const double across = offset_m.z / 200;
    const double up = dot(offset_m, upward) / 100;
    ASSERT_LE(std::hypot(across, up), 1);
    within_one_deviation += std::hypot(across, up) < 0.5 ? 1 : 0;
    in_first_eighth += up > 0 && across > up ? 1 : 0;
  }
  EXPECT_NEAR(within_one_deviation / double{shots},
              std::erf(std::sqrt(0.5)) / std::erf(std::sqrt(2)), 0.008);
  EXPECT_NEAR(in_first_eighth / double{shots}, 0.125, 0.006);
}

TEST(Random, DependsOnSeedPurposeAndIdsAlone) {
  const std::uint64_t first = Random(1, Purpose::ricochet, {2, 3}).bits();
  EXPECT_EQ(first, Random(1, Purpose::ricochet, {2, 3}).bits());
  EXPECT_NE(first, Random(2, Purpose::ricochet, {2, 3}).bits());
  EXPECT_NE(first, Random(1, Purpose::dispersion, {2, 3}).bits());
  EXPECT_NE(first, Random(1, Purpose::ricochet, {3, 2}).bits());
}

}  // namespace
}  // namespace broadside::test
