#include "ballistics/flight.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "ballistics/arc.hpp"
#include "ballistics/math.hpp"
#include "ballistics/plate.hpp"
#include "ballistics/trajectory.hpp"
#include "ballistics/water.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

const Rules arcade = default_rules();

FlightState launch_at(double elevation_deg, double speed_mps) {
  const auto [sin, cos] = math::sin_cos(radians(elevation_deg));
  return {{}, Vec3{cos, sin, 0} * speed_mps};
}

FlightPoint fly_to_sea(const FlightModel& model, const FlightState& launch) {
  return fly_all_to_sea(model, std::array{launch}).front();
}

TEST(Flight, MatchesTheArcadeReference) {
  for (const ArcadeGun& gun : arcade_guns) {
    const ShellType type = ap_shell(gun);
    const ShellModel shell(type, arcade);
    for (const ArcadeFlight& row : gun.flights) {
      SCOPED_TRACE(testing::Message() << gun.name << " at " << row.elevation_deg);
      const auto [time_s, end] =
          fly_to_sea(shell.flight(), launch_at(row.elevation_deg, gun.muzzle_speed_mps));
      const double speed_mps = length(end.velocity_mps);
      EXPECT_NEAR(end.position_m.x, row.range_m, 0.01);
      EXPECT_NEAR(time_s, row.time_s, arcade_tolerance.time_s);
      EXPECT_NEAR(obliquity_deg(end.velocity_mps, {1, 0, 0}), row.fall_deg,
                  arcade_tolerance.fall_deg);
      EXPECT_NEAR(speed_mps, row.speed_mps, arcade_tolerance.speed_mps);
      EXPECT_NEAR(thickest_beaten_mm(shell, speed_mps, 0), row.raw_mm, arcade_tolerance.raw_mm);
    }
  }
}

TEST(Flight, IsAParabolaInAVacuum) {
  const FlightPoint end = fly_to_sea({Air(arcade.atmosphere), {}, 180}, launch_at(30, 700));
  EXPECT_NEAR(end.state.position_m.x, 700 * 700 * std::sin(radians(60)) / 9.8, 1e-6);
  EXPECT_NEAR(end.time_s, 700 / 9.8, 1e-9);
}

TEST(Flight, EndsWhenTheShellExpires) {
  EXPECT_EQ(fly_to_sea({Air(arcade.atmosphere), {}, 180}, launch_at(80, 3000)).time_s, 180);
}

// Measures the density that the kernel uses, from how much it slows a level shell in an instant.
double felt_density(const Atmosphere& atmosphere, double height_m) {
  Atmosphere weightless = atmosphere;
  weightless.gravity_mps2 = 0;
  const FlightState end = fly(Air(weightless), {1e-4}, {{0, height_m, 0}, {100, 0, 0}}, 0.5);
  return (1 / end.velocity_mps.x - 1 / 100.0) / (1e-4 * 0.5);
}

TEST(Air, FollowsEachRulesetsFormulaUpTo20Kilometers) {
  const Atmosphere standard = rules_named("historical")->atmosphere;
  for (int height_m = -400; height_m <= 20000; height_m += 100) {
    const double t = 288.15 - 0.0065 * height_m;
    const double p = 101325 * std::pow(t / 288.15, 9.8 * 0.0289644 / (8.31447 * 0.0065));
    EXPECT_NEAR(felt_density(arcade.atmosphere, height_m) / (p * 0.0289644 / (8.31447 * t)), 1,
                1e-7);

    const double standard_t = std::max(t, 216.65);
    const double standard_p = 101325 * std::pow(standard_t / 288.15, 5.255876) *
                              std::exp(-std::max(0, height_m - 11000) / 6341.62);
    EXPECT_NEAR(felt_density(standard, height_m) / (standard_p / (287.05287 * standard_t)), 1,
                1e-7);
  }
}

TEST(Air, ThinsSmoothlyAndStaysPositiveHigherUp) {
  for (const Ruleset* ruleset : rulesets()) {
    const auto density = [&](double height_m) {
      return felt_density(ruleset->atmosphere, height_m);
    };
    EXPECT_NEAR((density(20000) - density(20010)) / (density(19990) - density(20000)), 1, 0.01);
    for (int height_km = 20; height_km < 1000; height_km += 10) {
      EXPECT_GT(density(height_km * 1e3), density(height_km * 1e3 + 1e4));
      EXPECT_GT(density(height_km * 1e3), 0);
    }
  }
}

TEST(Flight, TheLightestShellAllowedStaysAccurate) {
  const FlightModel model{Air(arcade.atmosphere), {area_per_mass_max_m2_per_kg}, 180};
  FlightState fine = launch_at(20, shell_speed_max_mps);
  const FlightPoint end = fly_to_sea(model, fine);
  for (int i = 0; i < 100'000; ++i) fine = fly(model.air, model.drag, fine, end.time_s / 100'000);
  EXPECT_LT(length(fine.position_m - end.state.position_m), 0.005);
}

TEST(Flight, OneShellAndABatchAgreeToTheBitOnEveryInstructionSet) {
  Random random = seeded(3);
  const Air air(rules_named("historical")->atmosphere);
  struct Case {
    Drag drag;
    FlightState start;
    double step_s;
    FlightState end;
  };
  std::vector<Case> cases(1003);
  for (Case& c : cases) {
    c.drag = {random.uniform(0, 1e-4), static_cast<DragTable>(random.bits() % 3)};
    c.start = {point_within({1e5, 4e4, 1e5}, random), point_within({1500, 1500, 1500}, random)};
    c.step_s = random.uniform(0, 0.5);
    c.end = fly(air, c.drag, c.start, c.step_s);
  }
  const auto same = [](const FlightState& a, const FlightState& b) {
    return a.position_m == b.position_m && a.velocity_mps == b.velocity_mps;
  };
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    FlightBatch batch;
    batch.resize(cases.size());
    for (std::size_t i = 0; i < cases.size(); ++i)
      batch.set(i, cases[i].drag, cases[i].start, cases[i].step_s);
    batch.fly(air);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      ASSERT_TRUE(same(batch[i], cases[i].end));
      ASSERT_TRUE(same(fly(air, cases[i].drag, cases[i].start, cases[i].step_s), cases[i].end));
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

// Some shells have so much drag that their steps are short, and some expire on the way.
TEST(Flight, ShellsLandTogetherAsEachWouldAlone) {
  Random random = seeded(4);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    for (const Drag drag : {Drag{2e-5}, Drag{1e-3}, Drag{1.2e-4, static_cast<DragTable>(1)}}) {
      const FlightModel model{Air(rules_named("historical")->atmosphere), drag, 40.3};
      std::vector<FlightState> launches(37);
      for (FlightState& launch : launches) {
        launch = launch_at(random.uniform(0, 90), random.uniform(1, 1500));
      }
      launches[20].velocity_mps.z = 100;  // The other blocks stay flat.
      const std::vector<FlightPoint> ends = fly_all_to_sea(model, launches);
      for (std::size_t i = 0; i < launches.size(); ++i) {
        const FlightPoint alone = fly_to_plane(model, launches[i], {}, {0, 1, 0});
        ASSERT_EQ(ends[i].time_s, alone.time_s);
        ASSERT_EQ(ends[i].state.position_m, alone.state.position_m);
        ASSERT_EQ(ends[i].state.velocity_mps, alone.state.velocity_mps);
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Flight, AFewKnotsDrawTheArcToWithinAMeter) {
  for (const Ruleset* ruleset : rulesets()) {
    const Rules rules = rules_named(ruleset->name).value();
    for (const ArcadeGun& gun : arcade_guns) {
      const ShellType type = ap_shell(gun);
      const FlightModel model = ShellModel(type, rules).flight();
      for (const double elevation_deg : {0.01, 2.0, 15.0, 45.0, 89.0}) {
        const std::vector<FlightPoint> knots = arc_knots(model, launch_at(elevation_deg, 800));
        EXPECT_LE(knots.size(), elevation_deg < 20 ? 10 : 20);
        EXPECT_NEAR(knots.back().state.position_m.y, 0, 1e-6);
        FlightState truth = knots[0].state;
        for (std::size_t k = 1; k < knots.size(); ++k) {
          const double duration_s = knots[k].time_s - knots[k - 1].time_s;
          const Arc drawn(knots[k - 1].state, knots[k].state, duration_s);
          for (int i = 1; i <= 200; ++i) {
            truth = fly(model.air, model.drag, truth, duration_s / 200);
            ASSERT_LT(length(drawn.position_m(i / 200.0) - truth.position_m), 1);
          }
        }
      }
    }
  }
}

TEST(Water, SlowsAShellByTheSameShareEachMeter) {
  const ShellType type = ap_shell();
  const WaterRun run(ShellModel(type, arcade), {{0, -6, 0}, {400, 300, 0}});
  const double k = 392.94 * 0.406 * 0.406 / 1225;
  for (const double time_s : {0.0, 0.001, 0.03, 2.0}) {
    const auto [position_m, velocity_mps] = run.state(time_s);
    EXPECT_NEAR(length(velocity_mps), 500 * std::exp(-k * position_m.x / 0.8), 1e-9);
    EXPECT_NEAR(position_m.y + 6, position_m.x * 0.75, 1e-9);
    EXPECT_NEAR((run.state(time_s + 1e-7).position_m.x - position_m.x) / 1e-7, velocity_mps.x,
                1e-2);
  }
  EXPECT_NEAR(run.state(run.surfaces_s()).position_m.y, 0, 1e-12);
}

}  // namespace
}  // namespace broadside::test
