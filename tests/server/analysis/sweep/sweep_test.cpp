#include "server/analysis/sweep/sweep.hpp"

#include <numbers>

#include <gmock/gmock.h>

#include "server/analysis/shot/explain_shot.hpp"
#include "server/analysis/shot/range_table.hpp"
#include "server/analysis/sweep/immunity_zone.hpp"
#include "server/analysis/sweep/shot_simulator.hpp"
#include "server/battle/battle.hpp"
#include "server/battle/gunnery/salvo.hpp"
#include "tests/server/analysis/engagements.hpp"
#include "tests/server/content/fixtures.hpp"

namespace broadside::test {
namespace {

using testing::HasSubstr;

TEST(Sweep, AVariantMayHaveADetailedTableThatItsOriginalLacks) {
  const Engagement engagement = engage("iowa_he", "iowa", "detailed");
  ShellType variant = engagement.shell().type();
  variant.figures["detailed"] = {};
  EXPECT_THAT(variant_guns(std::array{engagement.catalog.get()}, variant).value().source,
              HasSubstr("fires iowa_he"));
}

// The whole flight of one shell, in a match that has the ship from the start.
SimulatedShot fire_in_a_match(const Engagement& engagement, double angle_deg,
                              const FlightState& launch, ShellId id) {
  Battle battle(engagement.settings, engagement.catalog, {.shells_fired = id - 1});
  const std::vector<Command> commands{
      engagement.target(angle_deg),
      LaunchShell{engagement.shell_type, no_ship, launch.position_m, launch.velocity_mps,
                  engagement.settings.time_s(1)}};
  battle.step(commands);
  SimulatedShot record;
  record.shell_id = id;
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
                         *battery_guns(*engagement.catalog, engagement.shell_type)};
    for (const SweepCell& cell : sweep(engagement, plan, {})) {
      SCOPED_TRACE(testing::Message()
                   << shell << ' ' << rules << ' ' << cell.range_m << ' ' << cell.angle_deg);
      const std::vector<FlightState> launches =
          aim_guns(battery, std::vector(shots, Vec3{-cell.range_m, 0, 0}), engagement.shell(),
                   engagement.aim_in_world_m(), cell.range_m, {1, 1});
      std::vector<SimulatedShot> records;
      OutcomeCounts counts;
      for (ShellId id = 1; id <= shots; ++id) {
        records.push_back(fire_in_a_match(engagement, cell.angle_deg, launches[id - 1], id));
        counts.add(records.back());
        plates += records.back().plates.size();
      }
      EXPECT_EQ(cell.counts, counts);

      const Volley volley = simulator.approach(launches, 1);
      PlacedTarget target = simulator.place_target(cell.angle_deg);
      for (const Shell& one : volley.shells) {
        const SimulatedShot quick = simulator.finish(one, volley.tick, target);
        expect_same_plates(quick, records[one.id - 1]);
        if (quick.damage && quick.damage_class() != DamageClass::overpenetration) {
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
  const SweepPlan plan{{3000, 15'000}, {0, 55}, 700, typical_guns(engagement.shell())};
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
