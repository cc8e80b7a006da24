#include <gmock/gmock.h>

#include "ballistics/math.hpp"
#include "server/analysis/range_table.hpp"
#include "server/analysis/run_scenario.hpp"
#include "tests/server/content/fixtures.hpp"

namespace broadside::test {
namespace {

using testing::HasSubstr;

constexpr double gravity_mps2 = 9.8;

ShellType shell_in_vacuum(double muzzle_speed_mps) {
  return {.name = "ap",
          .caliber_mm = 406,
          .mass_kg = 1225,
          .muzzle_speed_mps = muzzle_speed_mps,
          .figures = {{"arcade", {.piercing = {2520, 6}}}}};
}

TEST(RangeTable, RowsInAVacuumAreParabolas) {
  const Rules rules = default_rules();
  const ShellType type = shell_in_vacuum(500);
  const ShellModel shell(type, rules);
  for (const double elevation_deg : {0.0, 0.01, 10.0, 30.0, 44.0}) {
    const double range_m = 500 * 500 * std::sin(radians(2 * elevation_deg)) / gravity_mps2;
    for (const RangeRow& row :
         {rows_at_elevations(shell, std::array{elevation_deg})[0], row_at_range(shell, range_m)}) {
      EXPECT_NEAR(row.elevation_deg, elevation_deg, 1e-4);
      EXPECT_NEAR(row.range_m, range_m, 1e-3);
      EXPECT_NEAR(row.time_s, 2 * 500 * std::sin(radians(elevation_deg)) / gravity_mps2, 1e-3);
      EXPECT_NEAR(row.fall_deg, elevation_deg, 1e-4);
      EXPECT_NEAR(row.speed_mps, 500, 1e-3);
      EXPECT_NEAR(row.belt_mm / row.raw_mm, std::cos(radians(std::max(0.0, elevation_deg - 6))),
                  1e-5);
      EXPECT_NEAR(row.deck_mm / row.raw_mm,
                  std::cos(radians(std::min(89.9, 90 - elevation_deg) - 6)), 1e-5);
    }
  }
  EXPECT_THAT(refusal_of([&] { row_at_range(shell, 26000); }), HasSubstr("carries 25510 m"));
}

TEST(RangeTable, AShellThatExpiresInTheAirHasNoRow) {
  const Rules rules = default_rules();
  const ShellType type = shell_in_vacuum(3000);
  EXPECT_THAT(refusal_of([&] {
                rows_at_elevations({type, rules}, std::array{5.0, 45.0});
              }),
              HasSubstr("after 180 s"));
  // It rises at 9.8 · 90 m/s, and goes √(3000² − 882²) m/s along for 180 s: 516.13 km.
  EXPECT_THAT(refusal_of([&] {
                row_at_range({type, rules}, 520'000);
              }),
              HasSubstr("carries 51613"));
}

TEST(RangeTable, EveryRoundRangeIsInReach) {
  const Rules rules = default_rules();
  for (const double speed_mps : {1, 70, 762, 1300, 3000}) {
    const ShellType type = shell_in_vacuum(speed_mps);
    const ShellModel shell(type, rules);
    const std::vector<double> ranges_m = round_ranges_m(reach_m(shell), 20);
    EXPECT_GE(ranges_m.size(), 8) << speed_mps;
    EXPECT_LE(ranges_m.size(), 20) << speed_mps;
    for (const double range_m : ranges_m) EXPECT_LE(row_at_range(shell, range_m).elevation_deg, 45);
  }
}

// Each shot is dropped from a meter up, and is in the air for under half a second.
Scenario drops_at(const std::vector<double>& times_s) {
  Scenario scenario{.catalog =
                        std::make_shared<Catalog>(Catalog{.shell_types = {shell_in_vacuum(500)}})};
  for (const double at_s : times_s) {
    scenario.shots.push_back({{.from_m = {0, 1, 0}, .velocity_mps = {1, 0, 0}, .at_s = at_s},
                              "shot at " + std::to_string(at_s)});
  }
  return scenario;
}

TEST(RunScenario, EachShotIsFiredAtItsOwnMomentAndEnds) {
  const std::vector<double> times_s{0, 0, 0.01, std::nextafter(0.1, 0), 0.1, 4.1, 500};
  std::vector<double> fired_s;
  std::vector<std::uint32_t> ticks;
  std::size_t ended = 0;
  run_scenario(drops_at(times_s), [&](std::span<const Event> events, const Battle&) {
    for (const Event& event : events) {
      ended += std::holds_alternative<ShellEnded>(event.what) ? 1 : 0;
      if (const auto* fired = std::get_if<ShellFired>(&event.what)) {
        fired_s.push_back(event.time_s);
        ticks.push_back(event.tick);
        EXPECT_EQ(fired->shell_id, fired_s.size());
      }
    }
  });
  EXPECT_EQ(fired_s, times_s);
  EXPECT_THAT(ticks, testing::ElementsAre(0, 0, 0, 2, 3, 123, 15000));
  EXPECT_EQ(ended, times_s.size());
}

TEST(RunScenario, TheShotThatPassesTheLimitInFlightIsNamed) {
  Scenario scenario = drops_at({0, 0, 100, 100, 100.25});
  scenario.settings.shells_max = 2;
  EXPECT_THAT(refusal_of([&] { run_scenario(scenario, [](auto, const auto&) {}); }),
              HasSubstr("shot at 100.250000: this shot would exceed the limit of 2 shells"));
}

}  // namespace
}  // namespace broadside::test
