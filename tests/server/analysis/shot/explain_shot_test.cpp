#include "server/analysis/shot/explain_shot.hpp"

#include <numbers>

#include <gmock/gmock.h>

#include "server/analysis/shot/explain_verdict.hpp"
#include "server/analysis/shot/range_table.hpp"
#include "tests/server/analysis/engagements.hpp"
#include "tests/server/content/fixtures.hpp"

namespace broadside::test {
namespace {

using testing::HasSubstr;

TEST(ExplainShot, TheShellStrikesItsAimPointFromTheSideThatTheAngleSays) {
  Engagement engagement = engage_box("belt = 9999, deck = 9999");
  for (const auto& [angle_deg, aim_m] : std::vector<std::pair<double, Vec3>>{{0, {-10, 3, 20}},
                                                                             {30, {-10, 8, -5}},
                                                                             {90, {4, 2, 50}},
                                                                             {180, {10, 5, 0}},
                                                                             {-90, {1, 1, -50}}}) {
    engagement.aim_in_ship_m = aim_m;
    const ShotExplanation shot = explain_shot(engagement, 12'000, angle_deg);
    EXPECT_LT(length(shot.steps.at(0).ship_point_m - aim_m), 0.01) << angle_deg;
    EXPECT_NEAR(shot.record.plates.at(0).speed_in_mps, shot.arc.speed_mps, 0.01);
  }
  EXPECT_EQ(side_amidships_m(engagement.ship(), 20), (Vec3{-10, 1, 0}));
  EXPECT_EQ(side_amidships_m(engagement.ship(), -150), (Vec3{10, 1, 0}));
}

TEST(ExplainShot, TheArcInAVacuumIsAParabola) {
  Engagement engagement = engage("iowa_ap", "iowa", "arcade");
  engagement.settings.rules.atmosphere.sea_pressure_pa = 1e-9;
  engagement.aim_in_ship_m = {};
  const ArcSummary arc = explain_shot(engagement, 20'000, 0).arc;
  EXPECT_NEAR(arc.apex_m, 9.8 * arc.time_s * arc.time_s / 8, 0.1);
  EXPECT_NEAR(arc.fall_deg, arc.elevation_deg, 1e-4);
}

TEST(ExplainShot, EachVerdictNamesTheFiguresThatDecidedIt) {
  const auto why = [](const char* shell, const char* rules, const Impact& impact) {
    const Engagement engagement = engage(shell, "iowa", rules);
    return explain_verdict(engagement.shell(),
                           {.thickness_mm = impact.thickness_mm,
                            .speed_in_mps = impact.speed_mps,
                            .verdict = strike_plate(engagement.shell(), impact)});
  };
  // Normalization leaves 30° of 36°, and 300 / cos 30° = 346.4.
  EXPECT_THAT(why("iowa_ap", "arcade", {300, 1, 600, 36}), HasSubstr("beats the effective 346.4"));
  EXPECT_THAT(why("iowa_ap", "arcade", {300, 1, 200, 36}),
              HasSubstr("not beat the effective 346.4"));
  EXPECT_THAT(why("iowa_ap", "arcade", {25, 1, 600, 70}), HasSubstr("over 14.3 times"));
  EXPECT_THAT(why("iowa_ap", "arcade", {300, 1, 200, 70}), HasSubstr("is certain"));
  EXPECT_THAT(why("iowa_ap", "arcade", {50, 1, 600, 48, 0.1}), HasSubstr("20.0%, and it came up"));
  EXPECT_THAT(why("iowa_ap", "arcade", {50, 1, 600, 48, 0.9}), HasSubstr("chance was 20.0%"));
  EXPECT_THAT(why("iowa_ap", "historical", {300, 1, 600, 36}), HasSubstr("beats the plate's 300"));
  EXPECT_THAT(why("iowa_ap", "historical", {300, 1, 600, 70}), HasSubstr("glances off, since"));
  EXPECT_THAT(why("iowa_he", "arcade", {69, 1, 600, 0}),
              HasSubstr("68 mm of penetration, the same"));
}

TEST(ExplainShot, TellsOfGapsEdgesCapsTurnsAndBreakingUp) {
  const Engagement engagement = engage("iowa_ap", "iowa", "detailed");
  const ShellModel shell = engagement.shell();
  const auto hit_of = [&](const Impact& impact) {
    return PlateHit{.thickness_mm = impact.thickness_mm,
                    .speed_in_mps = impact.speed_mps,
                    .verdict = strike_plate(shell, impact),
                    .armor = impact.armor};
  };
  Impact belt{.thickness_mm = 307, .obliquity_deg = 30, .armor = ArmorKind::face_hardened};
  const double limit_mps = strike_plate(shell, belt).limit_speed_mps;
  belt.speed_mps = 1.1 * limit_mps;
  EXPECT_THAT(explain_verdict(shell, hit_of(belt)),
              testing::EndsWith(
                  "turns 15.2° toward the plate's normal. It loses its cap to the hard face."));
  belt.speed_mps = 1.01 * limit_mps;
  EXPECT_THAT(explain_verdict(shell, hit_of(belt)), HasSubstr("It breaks up"));
  belt.has_lost_cap = true;  // 30% · (1 − 30/55) = 13.6%
  EXPECT_THAT(explain_verdict(shell, hit_of(belt)), HasSubstr("13.6% thicker. The plate holds"));

  PlateHit hit = hit_of({2000, 1, 600, 0});
  hit.thickness_mm = 100;
  hit.path_mm = 2000;
  EXPECT_THAT(explain_verdict(shell, hit),
              testing::AllOf(HasSubstr("an edge, with a path of 2000 mm"), HasSubstr("2000.0 mm")));
  hit.opening_mm = 50;
  EXPECT_THAT(explain_verdict(shell, hit),
              HasSubstr("406 mm wide and does not fit through a gap of 50 mm"));
}

TEST(ExplainShot, TellsOfSkipsNearMissesAndDuds) {
  const auto whys = [](const Engagement& engagement, double range_m) {
    std::string text;
    for (const ShotStep& step : explain_shot(engagement, range_m, 0).steps) text += step.why + '\n';
    return text;
  };
  Engagement ap = engage("iowa_ap", "iowa", "detailed");
  Engagement he = engage("iowa_he", "iowa", "detailed");
  ap.aim_in_ship_m = he.aim_in_ship_m = {-25, 0, 0};
  EXPECT_THAT(whys(ap, 4000), HasSubstr("under 7°, so it skips"));
  EXPECT_THAT(whys(he, 4000), HasSubstr("A near miss: its 16 fragments fly up to 20.3 m"));

  Catalog catalog = *ap.catalog;
  catalog.shell_types[ap.shell_type].figures.at("detailed").piercing = {1, 0.08, 1};
  ap.catalog = std::make_shared<const Catalog>(catalog);
  ap.aim_in_ship_m = side_amidships_m(ap.ship(), 0);
  EXPECT_THAT(whys(ap, 8000), testing::AllOf(HasSubstr("It is a dud, as 100% of these shells are"),
                                             HasSubstr("cannot burst does 25% of that")));
}

TEST(ExplainShot, OneTriangleIsStruckAsItsOwnKindOfPlate) {
  const Engagement engagement = engage("iowa_ap", "yamato", "detailed");
  const ShipClass& ship = engagement.ship();
  std::size_t index = 0;
  while (ship.plates[ship.armor.triangle(index).plate].name != "belt") ++index;
  const PlateHit hit = strike_triangle(engagement, 9000, 0, index).value();
  EXPECT_EQ(hit.armor, ArmorKind::face_hardened);
  EXPECT_NEAR(0.9 * hit.verdict.penetration_mm,
              thickest_beaten_mm(engagement.shell(), hit.speed_in_mps, hit.verdict.obliquity_deg,
                                 hit.armor),
              1e-6);
}

}  // namespace
}  // namespace broadside::test
