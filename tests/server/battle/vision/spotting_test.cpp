// Tests how land blocks shells and lines of sight, and tests fog of war.

#include "server/battle/vision/spotting.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "tests/server/battle/battle_fixture.hpp"

namespace broadside::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

// Computes in doubles, without using the tiles.
std::optional<double> first_crossing_by_brute_force(const Island& island, const Segment& segment) {
  std::optional<double> first;
  const Vec3 run_m = segment.to_m - segment.from_m;
  for (const Triangle& triangle : island.triangles()) {
    const Vec3 a = triangle.corners_m[0] - segment.from_m;
    const Vec3 b = triangle.corners_m[1] - segment.from_m;
    const Vec3 c = triangle.corners_m[2] - segment.from_m;
    const auto [least, most] =
        std::minmax({dot(run_m, cross(a, b)), dot(run_m, cross(b, c)), dot(run_m, cross(c, a))});
    const Vec3 normal = cross(b - a, c - a);
    const double along = dot(normal, a) / dot(normal, run_m);
    if (least * most > 0 && along >= 0 && along <= 1) first = std::min(along, first.value_or(1));
  }
  return first;
}

TEST(Island, OneOfKilometersStopsSegmentsWhereBruteForceSays) {
  Random random = seeded(1);
  const Vec3 center_m{50'000, 0, -70'000};
  const Island island(mountain(center_m, 3000, 1200, random));
  int stopped = 0;
  for (int i = 0; i < 3000; ++i) {
    const auto any_point_m = [&] {
      return center_m + Vec3{0, 600, 0} + point_within({4000, 650, 4000}, random);
    };
    const Segment segment{any_point_m(), any_point_m()};
    const std::optional<double> expected = first_crossing_by_brute_force(island, segment);
    ASSERT_NEAR(island.first_crossing(segment).value_or(-1), expected.value_or(-1), 1e-6) << i;
    stopped += expected ? 1 : 0;
  }
  EXPECT_GT(stopped, 500);
}

TEST(Island, NothingSlipsThroughWhereTilesOrTrianglesMeet) {
  Random random = seeded(2);
  const Island island(mountain({}, 2500, 300, random));
  for (long i = 0; i < trials(50'000); ++i) {
    const Island::Tile& tile = island.tiles()[random.bits() % island.tiles().size()];
    Vec3 seam_m = point_on_a_seam(tile.mesh, random);
    if (i % 2 == 0) seam_m.x = std::round(seam_m.x / Island::tile_m) * Island::tile_m;
    if (level_length(seam_m) > 1400) continue;
    // The path has two segments, and is steep enough to start above the land and end under it.
    const Vec3 way_m =
        Vec3{0, 500, 0} + point_within({100, 0, 100}, random) * static_cast<double>(i % 3);
    ASSERT_TRUE(island.first_crossing({seam_m + way_m, seam_m}) ||
                island.first_crossing({seam_m, seam_m - way_m}))
        << i;
  }
}

struct Vision : testing::Test, BattleFixture {
  Vision() { range.settings.fog_of_war = true; }

  void raise_wall(double x_m, double height_m) {
    map().islands.emplace_back(quad({x_m, 0, 0}, {0, 0, 2000}, {0, height_m, 0}));
  }

  void face_off(double range_m) {
    step({SpawnShip{.team = 1}, SpawnShip{.team = 2, .pose = {{range_m, 0, 0}}}});
  }

  bool is_seen(ShipId id) const { return ship(id).exposure.seen_by == Teams::all(); }

  EventLog known_to(Team team) const {
    EventLog known = event_log;
    std::erase_if(known.events, [&](const Event& event) { return !event.known_to.has(team); });
    return known;
  }
};

TEST_F(Vision, LandStopsAShellAndShieldsTheShipBehindIt) {
  raise_wall(5000, 30);
  step({SpawnShip{.pose = {{5017, 0, 0}}, .drift = Drift{}},
        LaunchShell{.from_m = {4000, 12, 0}, .velocity_mps = {800, 0, 0}},
        LaunchShell{.from_m = {4990, -3, 500}, .velocity_mps = {800, 0, 0}}});
  wait_s(3);
  EXPECT_EQ(event_log.outline(), "water; splash; terrain");
  for (const ShellEnded& end : event_log.all<ShellEnded>()) EXPECT_NEAR(end.point_m.x, 5000, 1e-5);
}

TEST_F(Vision, AShipIsSeenWithinItsRangeAndFromItsGunsRangeFor20SecondsAfterASalvo) {
  ship_class().detection_m = 14'000;
  face_off(14'001);
  wait_s(1);
  EXPECT_TRUE(event_log.events.empty());
  order(FireSalvo{1, 0, 0, {0, 0, 5000}});
  wait_s(19.8);
  EXPECT_TRUE(is_seen(1));
  EXPECT_FALSE(is_seen(2));
  wait_s(0.4);
  EXPECT_THAT(known_to(2).all<ShipSighted>(),
              ElementsAre(FieldsAre(1, 2, true), FieldsAre(1, 2, false)));
  EXPECT_TRUE(known_to(1).all<ShipSighted>().empty());
}

TEST_F(Vision, ABlindHitShowsItsTargetFirstAndForTwoSeconds) {
  raise_wall(1000, 50);
  face_off(2000);
  ASSERT_FALSE(is_seen(2));
  order(LaunchShell{.owner_id = 1, .from_m = {1900, 3, 0}, .velocity_mps = {800, 0, 0}});
  wait_s(4);
  const EventLog known = known_to(1);
  ASSERT_TRUE(std::holds_alternative<ShipSighted>(known.events.at(1).what));
  ASSERT_TRUE(std::holds_alternative<PlateHit>(known.events.at(2).what));
  double last_hit_s = 0;
  for (const Event& event : known.events) {
    if (std::holds_alternative<PlateHit>(event.what)) last_hit_s = event.time_s;
  }
  const auto lost = std::ranges::find_if(
      known.events.begin() + 2, known.events.end(),
      [](const Event& event) { return std::holds_alternative<ShipSighted>(event.what); });
  ASSERT_NE(lost, known.events.end());
  EXPECT_NEAR(lost->time_s - last_hit_s, 2 + 1 / 60.0, 1 / 60.0);
}

TEST_F(Vision, WhatHappensToAnUnseenShipIsKnownToItsOwnTeamAloneUntilItSinks) {
  face_off(15'000);
  step({DamageShip{2, 100}, HealShip{2, 50}});
  EXPECT_TRUE(known_to(1).events.empty());
  EXPECT_EQ(known_to(2).events.size(), 2);
  order(DamageShip{2, 1e9});
  wait_s(5);
  EXPECT_THAT(known_to(1).all<ShipSighted>(), ElementsAre(FieldsAre(2, 1, true)));
  EXPECT_EQ(known_to(1).all<ShipSunk>().size(), 1);
}

TEST_F(Vision, AShipThatItsOwnTeamSinksIsNotSeenUntilItsWreckIsFound) {
  face_off(15'000);
  step({SpawnShip{.team = 2, .pose = {{16'000, 0, 0}}}, DamageShip{2, 1e9, 3}});
  wait_s(1);
  EXPECT_TRUE(known_to(1).events.empty());
  order(PoseShip{1, {{5500, 0, 0}}});
  wait_s(1);
  order(PoseShip{1, {}});
  wait_s(1);
  EXPECT_TRUE(is_seen(2));
}

TEST_F(Vision, ASpawnAvoidsOnlyTheShipsThatItsTeamSees) {
  step({SpawnShip{.team = 2, .pose = {{-5000, 0, 0}}, .drift = Drift{}}});
  order(SpawnShip{.team = 1, .drift = Drift{}, .at_team_spawn = true});
  EXPECT_EQ(ship(2).pose.position_m, (Vec3{-5000, 0, 0}));
}

TEST_F(Vision, ASplashBesideAnUnseenGunIsNotToldToANearbyEnemy) {
  ship_class().detection_m = 1000;
  step({SpawnShip{.team = 1}, SpawnShip{.team = 2, .pose = {{2000, 0, 0}}}});
  order(LaunchShell{.owner_id = 2, .from_m = {2000, 8, 0}, .velocity_mps = {0, -70, 700}});
  wait_s(1);
  EXPECT_EQ(known_to(2).outline(), "water; splash");
  EXPECT_TRUE(known_to(1).events.empty());
}

TEST_F(Vision, ADirectorHidesAndRevealsAtOnce) {
  face_off(5000);
  EXPECT_TRUE(is_seen(2));
  order(TuneShip{2, Visibility::hidden});
  EXPECT_FALSE(is_seen(2));
  step({PoseShip{2, {{40'000, 0, 0}}}, TuneShip{2, Visibility::revealed}});
  EXPECT_TRUE(is_seen(2));
  order(TuneShip{2, Visibility::normal});
  EXPECT_FALSE(is_seen(2));
}

TEST_F(Vision, FragmentsThatAShipStopsShowIt) {
  range.shell() = bursting_shell(ShellKind::he);
  range.settings.rules.fragments = 64;
  ship_class().plates[0].thickness_mm = 100;
  step({SpawnShip{.team = 2, .drift = Drift{}},
        SpawnShip{.team = 2, .pose = {{-34, 0, 0}}, .drift = Drift{}},
        SpawnShip{.team = 2, .pose = {{300, 0, 0}}, .drift = Drift{}},
        LaunchShell{.from_m = {-17, 1, 0}, .velocity_mps = {800, 0, 0}}});
  EXPECT_TRUE(is_seen(1));
  EXPECT_TRUE(is_seen(2));
  EXPECT_FALSE(is_seen(3));
}

std::vector<Command> scattered_fleets(ShipId ships, double half_m, Random& random) {
  std::vector<Command> spawns;
  for (ShipId id = 1; id <= ships; ++id) {
    spawns.emplace_back(SpawnShip{.ship_class = id / 3 % 2,
                                  .team = id % 3,
                                  .pose = {point_within({half_m, 0, half_m}, random)},
                                  .drift = Drift{}});
  }
  return spawns;
}

RC_GTEST_PROP(Spotting, AgreesWithBruteForce, (std::uint64_t seed)) {
  static const std::vector<Island> islands = [] {
    Random random = seeded(5);
    std::vector<Island> made;
    while (made.size() < 12)
      made.emplace_back(mountain(point_within({9000, 0, 9000}, random), 1200, 60, random));
    return made;
  }();
  Random random = seeded(seed);
  BattleFixture trial;
  trial.range.settings.fog_of_war = true;
  trial.map().islands = islands;
  trial.ship_class(BattleFixture::destroyer).detection_m = random.uniform(0, 30'000);
  trial.step(scattered_fleets(static_cast<ShipId>(2 + random.bits() % 20),
                              random.uniform(3000, 20'000), random));

  const std::vector<Ship>& ships = trial.battle->state().ships;
  for (const Ship& ship : ships) {
    const ShipClass& ship_class = trial.ship_class(ship.ship_class);
    Teams expected = Teams::only(ship.team);
    for (const Ship& other : ships) {
      const Segment sight{masthead_m(other, trial.ship_class(other.ship_class)),
                          masthead_m(ship, ship_class)};
      const auto blocks = [&](const Island& island) {
        return first_crossing_by_brute_force(island, sight).has_value();
      };
      const double apart_m = level_length(sight.to_m - sight.from_m);
      if (apart_m < 2000 ||
          (apart_m <= ship_class.detection_m && std::ranges::none_of(islands, blocks))) {
        expected = expected | Teams::only(other.team);
      }
    }
    RC_ASSERT(ship.exposure.seen_by == expected);
  }
}

TEST(Spotting, SightTestsGrowAboutLinearlyWithTheNumberOfShips) {
  const auto sight_tests = [](ShipId ships, double half_m) {
    Random random = seeded(6);
    BattleFixture trial;
    trial.step(scattered_fleets(ships, half_m, random));
    BattleState state = trial.battle->state();
    std::vector<Event> events;
    Spotting spotting;
    const TickContext context{trial.range.catalog, trial.range.settings, state, events};
    for (const Ship& ship : state.ships) spotting.who_sees(ship, context);
    return spotting.sight_tests();
  };
  EXPECT_LT(sight_tests(240, 20'000 * std::sqrt(10)), 20 * sight_tests(24, 20'000));
  EXPECT_LT(sight_tests(240, 20'000), 30 * sight_tests(24, 20'000));
}

}  // namespace
}  // namespace broadside::test
