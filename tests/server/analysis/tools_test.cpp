#include <numbers>

#include <gmock/gmock.h>

#include "server/analysis/explain_shot.hpp"
#include "server/analysis/explain_verdict.hpp"
#include "server/analysis/immunity_zone.hpp"
#include "server/analysis/range_table.hpp"
#include "server/analysis/shot_simulator.hpp"
#include "server/analysis/sweep.hpp"
#include "server/battle/battle.hpp"
#include "server/battle/gunnery/salvo.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/historical_tables.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {
namespace {

using testing::HasSubstr;

Engagement engage(std::string_view shell, std::string_view ship, std::string_view rules) {
  Library library({});
  Engagement engagement{.settings = {.rules = *rules_named(rules)},
                        .shell_type = library.add_shell(shell),
                        .ship_class = library.add_ship(ship)};
  engagement.catalog = std::make_shared<const Catalog>(library.catalog());
  engagement.aim_in_ship_m = amidships_m(engagement.ship());
  return engagement;
}

// A box 20 m wide and 100 m long that stands 10 m out of the water, and is all citadel.
Engagement engage_box(std::string_view plates) {
  const ScratchDir dir;
  dir.write("box.obj",
            "v -10 0 -50\nv 10 0 -50\nv 10 0 50\nv -10 0 50\n"
            "v -10 10 -50\nv 10 10 -50\nv 10 10 50\nv -10 10 50\n"
            "usemtl belt\nf 1 4 8 5\nf 2 3 7 6\nusemtl deck\nf 5 6 7 8\n"
            "usemtl rest\nf 1 2 3 4\nf 1 2 6 5\nf 4 3 7 8\n");
  const auto file =
      dir.write("box.toml", "mesh = 'box.obj'\nplates = { rest = 9999, " + std::string(plates) +
                                " }\n[compartments.all]\nkind = 'citadel'\n"
                                "box_m = [[-9.9, 0.1, -49], [9.9, 9.9, 49]]");
  return engage("iowa_ap", file.string(), "historical");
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

TEST(Sweep, AVariantMayHaveADetailedTableThatItsOriginalLacks) {
  const Engagement engagement = engage("iowa_he", "iowa", "detailed");
  ShellType variant = engagement.shell().type();
  variant.figures["detailed"] = {};
  EXPECT_THAT(variant_scatter(std::array{engagement.catalog.get()}, variant).value().source,
              HasSubstr("fires iowa_he"));
}

// The whole flight of one shell, in a match that has the ship from the start.
ShotRecord fire_in_a_match(const Engagement& engagement, double angle_deg,
                           const FlightState& launch, ShellId id) {
  Battle battle(engagement.settings, engagement.catalog, {.shells_fired = id - 1});
  const std::vector<Command> commands{
      engagement.target(angle_deg),
      LaunchShell{engagement.shell_type, no_ship, launch.position_m, launch.velocity_mps,
                  engagement.settings.time_s(1)}};
  battle.step(commands);
  ShotRecord record{.shell_id = id};
  while (!record.end) {
    for (const Event& event : battle.step().events) record.add(event);
  }
  return record;
}

void expect_same_plates(const ShotRecord& quick, const ShotRecord& whole) {
  ASSERT_EQ(quick.plates.size(), whole.plates.size());
  for (std::size_t i = 0; i < whole.plates.size(); ++i) {
    EXPECT_EQ(quick.plates[i].point_m, whole.plates[i].point_m);
    EXPECT_EQ(quick.plates[i].velocity_out_mps, whole.plates[i].velocity_out_mps);
  }
}

TEST(Sweep, EveryShotDoesToTheLastBitWhatItDoesInAMatch) {
  constexpr std::uint32_t shots = 140;
  std::size_t plates = 0;
  for (const auto& [shell, rules] : {std::pair{"iowa_ap", "arcade"},
                                     {"iowa_ap", "historical"},
                                     {"iowa_he", "arcade"},
                                     {"iowa_ap", "detailed"},
                                     {"iowa_he", "detailed"}}) {
    Engagement engagement = engage(shell, "iowa", rules);
    engagement.aim_in_ship_m = {-5, 2, 30};
    const ShotSimulator simulator(engagement);
    const Battery& battery = engagement.ship().batteries.at(0);
    const SweepPlan plan{{100, 4000, 19'000},
                         {0, 50, 90},
                         shots,
                         *battery_scatter(*engagement.catalog, engagement.shell_type)};
    for (const SweepCell& cell : sweep(engagement, plan, {})) {
      SCOPED_TRACE(testing::Message()
                   << shell << ' ' << rules << ' ' << cell.range_m << ' ' << cell.angle_deg);
      const std::vector<FlightState> launches =
          aim_guns(battery, std::vector(shots, Vec3{-cell.range_m, 0, 0}), engagement.shell(),
                   engagement.aim_in_world_m(), cell.range_m, {1, 1});
      std::vector<ShotRecord> records;
      OutcomeCounts counts;
      for (ShellId id = 1; id <= shots; ++id) {
        records.push_back(fire_in_a_match(engagement, cell.angle_deg, launches[id - 1], id));
        counts.add(records.back());
        plates += records.back().plates.size();
      }
      EXPECT_EQ(cell.counts, counts);

      const Volley volley = simulator.approach(launches, 1);
      const std::vector<Ship> ships = simulator.place_target(cell.angle_deg);
      for (const Shell& one : volley.shells) {
        const ShotRecord quick = simulator.finish(one, volley.tick, ships);
        expect_same_plates(quick, records[one.id - 1]);
        if (quick.damage) {
          EXPECT_EQ(quick.entered_water, records[one.id - 1].entered_water);
        }
      }
    }
  }
  EXPECT_GT(plates, 2000);
}

TEST(Sweep, TheShareThatHitsAWallIsWhatTheDistributionSays) {
  // The wall ends at the aim point's right, and is larger than the ellipse in every other way.
  const ScratchDir dir;
  dir.write("wall.obj", "usemtl a\nv 0 0 -200\nv 0 400 -200\nv 0 400 0\nv 0 0 0\nf 1 2 3 4");
  const auto file = dir.write("wall.toml", "mesh = 'wall.obj'\nplates.a = 9999");
  Engagement engagement = engage("iowa_ap", file.string(), "arcade");
  const SweepPlan plan{{8000}, {0}, 4000, {{.base_m = 100, .sigma = 2}, 8000}};
  for (const double inset_m : {0.0, 20.0}) {
    double expected = 0;
    constexpr int steps = 1000;
    for (int i = 0; i < steps; ++i) {
      const double sideways_m = 100 * std::cos(std::numbers::pi * (i + 0.5) / steps);
      const double radius = sideways_m <= inset_m ? 1 : inset_m / sideways_m;
      expected += std::erf(radius * std::sqrt(2)) / std::erf(std::sqrt(2)) / steps;
    }
    engagement.aim_in_ship_m = {0, 200, -inset_m};
    const OutcomeCounts counts = sweep(engagement, plan, {}).at(0).counts;
    EXPECT_NEAR(counts.share(static_cast<std::size_t>(ShotOutcome::stopped)), expected, 0.025);
    EXPECT_EQ(counts.shots(), 4000);
  }
}

TEST(Sweep, AnyNumberOfThreadsGivesTheSameCells) {
  Engagement engagement = engage("iowa_ap", "iowa", "arcade");
  const SweepPlan plan{{3000, 15'000}, {0, 55}, 700, typical_scatter(engagement.shell())};
  const auto tallies = [&](unsigned threads) {
    std::vector<OutcomeCounts> found;
    for (const SweepCell& cell : sweep(engagement, plan, {threads})) found.push_back(cell.counts);
    return found;
  };
  const std::vector<OutcomeCounts> alone = tallies(1);
  EXPECT_EQ(tallies(2), alone);
  EXPECT_EQ(tallies(7), alone);
  EXPECT_LE(alone[0].by_damage.size(), 3) << "every shot must meet an undamaged ship";
  engagement.settings.seed = 2;
  EXPECT_NE(tallies(1), alone);
}

TEST(Parallel, AFailureStopsTheWorkAndIsPassedOn) {
  const auto job = [](std::uint64_t index) {
    if (index == 5) throw InputError("the fifth");
  };
  EXPECT_EQ(refusal_of([&] { for_each_index(1ULL << 50, {3}, job); }), "the fifth");
}

TEST(ImmunityZone, OfABoxIsWhereTheRangeTableBeatsNeitherBeltNorDeck) {
  const Engagement engagement = engage_box("belt = 480, deck = 170");
  const ImmunityZone zone = *find_immunity_zone(engagement, 0, {2});
  std::vector<double> immune_m;
  for (const double range_m : round_ranges_m(reach_m(engagement.shell()), 100)) {
    const RangeRow row = row_at_range(engagement.shell(), range_m);
    if (row.belt_mm < 480 && row.deck_mm < 170) immune_m.push_back(range_m);
  }
  ASSERT_GT(immune_m.size(), 5);
  EXPECT_THAT(zone.direct.value(), testing::FieldsAre(immune_m.front(), immune_m.back()));
  EXPECT_EQ(zone.total.value().to_m, immune_m.back());
}

TEST(ImmunityZone, IsTheSameForAnySeed) {
  Engagement engagement = engage("iowa_ap", "bismarck", "arcade");
  const ImmunityZone::Band first = find_immunity_zone(engagement, 0, {2})->direct.value();
  engagement.settings.seed = 3;
  EXPECT_THAT(find_immunity_zone(engagement, 0, {2})->direct.value(),
              testing::FieldsAre(first.from_m, first.to_m));
}

}  // namespace
}  // namespace broadside::test
