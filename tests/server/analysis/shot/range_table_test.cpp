#include "server/analysis/shot/range_table.hpp"

#include <gmock/gmock.h>

#include "ballistics/math.hpp"
#include "tests/server/analysis/engagements.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/historical_tables.hpp"

namespace broadside::test {
namespace {

using testing::HasSubstr;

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

TEST(HistoricalRules, PenetrationAgreesWithThePublishedTables) {
  const Rules rules = *rules_named("historical");
  for (const PublishedPenetration& row : published_penetrations()) {
    const ShellType type{.caliber_mm = row.caliber_mm,
                         .mass_kg = row.mass_kg,
                         .figures = {{"historical", {.piercing = {1}}}}};
    const ShellModel shell(type, rules);
    EXPECT_NEAR(thickest_beaten_mm(shell, row.speed_mps, row.fall_deg), row.belt_mm,
                row.belt_mm * penetration_tolerance_share);
    if (!row.deck_mm) continue;
    EXPECT_NEAR(thickest_beaten_mm(shell, row.speed_mps, 90 - row.fall_deg), *row.deck_mm,
                *row.deck_mm * penetration_tolerance_share);
  }
}

TEST(RangeTable, TheDetailedRulesGiveAFaceHardenedBeltAndAHomogeneousDeck) {
  const Engagement engagement = engage("iowa_ap", "iowa", "detailed");
  const RangeRow row = row_at_range(engagement.shell(), 20'000);
  const auto limit_mps = [&](double thickness_mm, double obliquity_deg, ArmorKind armor) {
    return strike_plate(
               engagement.shell(),
               {.thickness_mm = thickness_mm, .obliquity_deg = obliquity_deg, .armor = armor})
        .limit_speed_mps;
  };
  EXPECT_NEAR(limit_mps(row.raw_mm, 0, ArmorKind::face_hardened), row.speed_mps, 1e-6);
  EXPECT_NEAR(limit_mps(row.belt_mm, row.fall_deg, ArmorKind::face_hardened), row.speed_mps, 1e-6);
  EXPECT_NEAR(limit_mps(row.deck_mm, 90 - row.fall_deg, ArmorKind::homogeneous), row.speed_mps,
              1e-6);
}

}  // namespace
}  // namespace broadside::test
