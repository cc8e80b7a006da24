// Handling, collisions, shores, the border and spawns.

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "server/battle/movement/broad_phase.hpp"
#include "tests/server/battle/battle_fixture.hpp"

namespace broadside::test {
namespace {

Outline placed(const Outline& shape_m, const Pose& pose) {
  const CoordinateFrame frame({pose.position_m, pose.yaw_rad});
  Outline outline_m;
  for (const Vec3 corner_m : shape_m) outline_m.push_back(frame.world_from_ship(corner_m));
  return outline_m;
}

double side_of(Vec3 from_m, Vec3 to_m, Vec3 point_m) {
  return cross(to_m - from_m, point_m - from_m).y;
}

// Tests for crossing edges and contained corners, without using separating axes.
bool overlap_by_brute_force(const Outline& a, const Outline& b) {
  const auto holds = [](const Outline& outline, Vec3 point_m) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
      if (side_of(outline[i], outline[(i + 1) % outline.size()], point_m) < 0) return false;
    }
    return true;
  };
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t k = 0; k < b.size(); ++k) {
      const auto [p, q, r, s] =
          std::array{a[i], a[(i + 1) % a.size()], b[k], b[(k + 1) % b.size()]};
      if (side_of(p, q, r) * side_of(p, q, s) < 0 && side_of(r, s, p) * side_of(r, s, q) < 0)
        return true;
    }
  }
  return holds(a, b[0]) || holds(b, a[0]);
}

RC_GTEST_PROP(Outline, OverlapsAsBruteForceSaysAndTheLeastMovePartsThem, (std::uint64_t seed)) {
  Random random = seeded(seed);
  const auto any_outline = [&] {
    std::vector<Vec3> points_m(3 + random.bits() % 40);
    for (Vec3& point_m : points_m) point_m = point_within({15, 5, 100}, random);
    return placed(outline_of(points_m), {point_within({70, 0, 70}, random), random.uniform(0, 7)});
  };
  for (int i = 0; i < 20; ++i) {
    const Outline a = any_outline();
    const Outline b = any_outline();
    const std::optional<OutlineOverlap> overlap = find_overlap(a, b);
    RC_ASSERT(overlap.has_value() == overlap_by_brute_force(a, b));
    if (!overlap) continue;
    RC_ASSERT(!overlap_by_brute_force(placed(a, {overlap->normal * (overlap->depth_m + 1e-6)}), b));
    const Vec3 any_way = direction(point_within({1, 0, 1}, random));
    RC_ASSERT(overlap_by_brute_force(placed(a, {any_way * (overlap->depth_m * 0.999)}), b));
  }
}

std::vector<Disc> scattered(std::size_t count, double half_m, Random& random) {
  std::vector<Disc> discs(count);
  for (Disc& disc : discs)
    disc = {point_within({half_m, 9, half_m}, random), random.uniform(20, 140)};
  return discs;
}

RC_GTEST_PROP(BroadPhase, YieldsEachTouchingPairOnce, (std::uint64_t seed)) {
  Random random = seeded(seed);
  std::vector<Disc> discs = scattered(random.bits() % 100, random.uniform(0, 3000), random);
  BroadPhase broad_phase;
  for (int tick = 0; tick < 30; ++tick) {
    std::vector<BroadPhase::Pair> expected;
    for (std::uint32_t a = 0; a < discs.size(); ++a) {
      for (std::uint32_t b = a + 1; b < discs.size(); ++b) {
        const double apart_m = level_length(discs[a].center_m - discs[b].center_m);
        if (apart_m <= discs[a].radius_m + discs[b].radius_m) expected.emplace_back(a, b);
      }
    }
    RC_ASSERT(std::ranges::equal(broad_phase.touching(discs), expected));
    for (Disc& disc : discs) disc.center_m = disc.center_m + point_within({5, 0, 5}, random);
    if (!discs.empty() && random.uniform() < 0.1) discs.erase(discs.begin());
  }
}

TEST(BroadPhase, PairTestsGrowAboutLinearlyWithShipsAtTheSameDensity) {
  Random random = seeded(1);
  BroadPhase few;
  BroadPhase many;
  few.touching(scattered(240, 4000, random));
  many.touching(scattered(2400, 4000 * std::sqrt(10), random));
  EXPECT_LT(many.pairs_tested(), 14 * few.pairs_tested());
}

struct Movement : testing::Test, BattleFixture {
  Outline outline_m(ShipId id) {
    return placed(ship_class(ship(id).ship_class).outline, ship(id).pose);
  }

  double overlap_m(ShipId a, ShipId b) {
    return find_overlap(outline_m(a), outline_m(b)).value_or(OutlineOverlap{}).depth_m;
  }

  bool is_aground(ShipId id) {
    const Outline inner_m = outline_m(id);
    return std::ranges::any_of(inner_m, [&](Vec3 corner_m) {
      return map().is_near_land(corner_m + direction(ship(id).pose.position_m - corner_m) * 0.5, 0);
    });
  }
};

TEST_F(Movement, ATurnCostsSpeedAndHeelsTheShipOutward) {
  ship_class().handling.turn_speed_loss_share = 0.25;
  ship_class().handling.heel_deg = 6;
  step({SpawnShip{.throttle = 1}, Steer{1, 1, 1}});
  wait_s(30);
  EXPECT_EQ(ship().speed_mps, 12);
  EXPECT_NEAR(ship().yaw_rate_rad_per_s, -12 / 700.0, 1e-9);
  EXPECT_NEAR(degrees(ship().pose.roll_rad), -6, 1e-9);
  order(Steer{1, 0.5, -1});
  wait_s(40);
  EXPECT_NEAR(degrees(ship().pose.roll_rad), 1.5, 1e-9);
  order(Steer{1, 1, 0});
  wait_s(30);
  EXPECT_EQ(ship().speed_mps, 16);
  EXPECT_NEAR(ship().pose.roll_rad, 0, 1e-12);
}

TEST_F(Movement, ARamSharesMomentumAndHarmsTheLighterShipMore) {
  ship_class(destroyer).hit_points = 1e6;
  range.settings.rules.ramming_fatal_mps = 30;
  ship_class(destroyer).outline = outline_of(ExactMesh(box({}, {6, 5, 55})));
  step({SpawnShip{.team = 1, .throttle = 1},
        SpawnShip{.ship_class = destroyer, .team = 2, .pose = {{0, 0, 150}, radians(90)}}});
  while (event_log.events.empty()) step();

  EXPECT_THAT(event_log.all<ShipsCollided>().at(0),
              testing::FieldsAre(1, 2, testing::_, testing::DoubleNear(16, 1e-9)));
  EXPECT_NEAR(event_log.all<ShipsCollided>()[0].point_m.z, 144, 0.5);
  const double together_mps = 16 * 50'000 / 52'500.0;
  EXPECT_NEAR(ship(1).speed_mps, together_mps, 1e-6);
  EXPECT_NEAR(ship(2).sway_mps, -together_mps, 1e-6);
  const auto share = [](double jolt_mps) { return jolt_mps * jolt_mps / 900; };
  const std::vector<DamageDealt> damage = event_log.all<DamageDealt>();
  ASSERT_EQ(damage.size(), 2);
  EXPECT_NEAR(damage[0].amount, 60'000 * share(16 - together_mps), 1e-3);
  EXPECT_NEAR(damage[1].amount, 1e6 * share(together_mps), 1e-3);
  EXPECT_EQ(damage[1].cause, DamageCause::ramming);
  EXPECT_EQ(damage[1].attacker_id, 1);
}

TEST_F(Movement, ShipsThatMeetBowToBowAndPressOnGetPastEachOther) {
  ship_class().hit_points.reset();
  step({SpawnShip{.throttle = 1}, SpawnShip{.pose = {{0, 0, 400}, radians(180)}, .throttle = 1}});
  for (int tick = 0; tick < 30 * 120; ++tick) {
    step();
    ASSERT_EQ(overlap_m(1, 2), 0);
  }
  EXPECT_GT(level_length(ship(1).pose.position_m - ship(2).pose.position_m), 1000);
}

TEST_F(Movement, TheFastestShipAtTheSlowestTickPassesThroughNothing) {
  range.settings.tick_hz = 5;
  ship_class(destroyer).hit_points.reset();
  ship_class(destroyer).handling.speed_max_mps = ship_speed_max_mps;
  ship_class().hit_points.reset();
  ship_class().outline = outline_of(ExactMesh(box({}, {400, 5, 3})));
  step({SpawnShip{.ship_class = destroyer, .throttle = 1},
        SpawnShip{.pose = {{0, 0, 700}}, .drift = Drift{}}});
  wait_s(2);
  EXPECT_LT(ship(1).pose.position_m.z, 700);
  EXPECT_EQ(ship(2).pose, (Pose{{0, 0, 700}}));
}

TEST_F(Movement, ShipsThatBeginInEachOtherPartUnharmed) {
  step({SpawnShip{}, SpawnShip{}});
  wait_s(1);
  EXPECT_EQ(overlap_m(1, 2), 0);
  EXPECT_TRUE(event_log.events.empty());
}

TEST_F(Movement, ShipsOnACrowdedMapNeverOverlapEnterLandLeaveOrGetStuck) {
  Random random = seeded(3);
  map() = {.size_x_m = 2500, .size_z_m = 2500, .spawns = {{1, {{-700, 0, 0}}}, {2, {{700, 0, 0}}}}};
  map().islands.emplace_back(mountain({}, 350, 100, random));
  for (ShipClass& one : range.catalog.ship_classes) one.hit_points.reset();
  constexpr ShipId ships = 16;
  for (ShipId id = 1; id <= ships; ++id) {
    order(SpawnShip{.ship_class = id % 3 % 2, .team = 1 + id % 2, .at_team_spawn = true});
    ASSERT_FALSE(is_aground(id));
  }
  std::vector<double> sailed_m(ships + 1);
  for (int tick = 0; tick < 30 * 600; ++tick) {
    const auto id = static_cast<ShipId>(1 + random.bits() % ships);
    tick % 40 == 0 ? step({Steer{id, random.uniform() < 0.2 ? -1.0 : 1.0, random.uniform(-1, 1)}})
                   : step();
    if (tick % 5 != 0) continue;
    for (ShipId a = 1; a <= ships; ++a) {
      sailed_m[a] += length(ship(a).velocity_mps) / 6;
      ASSERT_TRUE(map().holds(ship(a).pose.position_m));
      const Vec3 place_m = ship(a).pose.position_m;
      ASSERT_TRUE(level_length(place_m) > 500 || !is_aground(a)) << a << " in tick " << tick;
      for (ShipId b = 1; b < a; ++b) {
        if (length(place_m - ship(b).pose.position_m) > 270) continue;
        ASSERT_LT(overlap_m(a, b), 1) << tick;
      }
    }
  }
  for (ShipId id = 1; id <= ships; ++id) EXPECT_GT(sailed_m[id], 2000);
  const std::vector<ShipsCollided> crashes = event_log.all<ShipsCollided>();
  const auto groundings = std::ranges::count(crashes, no_ship, &ShipsCollided::other_ship_id);
  EXPECT_GT(groundings, 3);
  EXPECT_GT(std::ssize(crashes) - groundings, 10);
}

TEST_F(Movement, AShipStopsAtAShoreAndCanBackOff) {
  map().islands.emplace_back(quad({0, 0, 500}, {3000, 0, 0}, {0, 20, 0}));
  step({SpawnShip{.throttle = 1}});
  wait_s(30);
  EXPECT_THAT(event_log.all<ShipsCollided>(),
              testing::ElementsAre(testing::Field(&ShipsCollided::other_ship_id, no_ship)));
  EXPECT_NEAR(ship().pose.position_m.z, 370, 0.1);
  EXPECT_EQ(ship().hit_points, 60'000);
  order(Steer{1, -1, 0});
  wait_s(30);
  EXPECT_LT(ship().pose.position_m.z, 250);
}

TEST_F(Movement, TheBorderTurnsAShipBackFromAnyHeadingAheadOrAstern) {
  map() = {.size_x_m = 4000, .size_z_m = 4000};
  ship_class().outline.clear();
  ship_class().handling.astern_share = 1;
  constexpr ShipId ships = 32;
  for (ShipId id = 1; id <= ships; ++id) {
    order(SpawnShip{.pose = {.yaw_rad = radians(22.5 * id)}, .throttle = id > 16 ? -1.0 : 1.0});
  }
  std::vector<int> seconds_at_border(ships + 1);
  for (int second = 0; second < 900; ++second) {
    wait_s(1);
    for (ShipId id = 1; id <= ships; ++id) {
      ASSERT_TRUE(map().holds(ship(id).pose.position_m));
      seconds_at_border[id] =
          map().holds(ship(id).pose.position_m, 200) ? 0 : seconds_at_border[id] + 1;
      ASSERT_LT(seconds_at_border[id], 200) << id;
    }
  }
}

TEST_F(Movement, ShipsTakeTheirTeamsSpawnsInOrderAndThenClearWaterNearby) {
  Random random = seeded(4);
  map().spawns = {{1, {{0, 0, 0}, 1}}, {2, {{9000, 0, 0}, 2}}, {1, {{600, 0, 0}, 1}}};
  map().islands.emplace_back(mountain({-1200, 0, 0}, 900, 100, random));
  step(std::vector<Command>(120, SpawnShip{.team = 1, .at_team_spawn = true}));
  EXPECT_EQ(ship(1).pose, map().spawns[0].pose);
  EXPECT_EQ(ship(2).pose, map().spawns[2].pose);
  for (ShipId a = 1; a <= 120; ++a) {
    EXPECT_FALSE(map().is_near_land(ship(a).pose.position_m, 130));
    for (ShipId b = 1; b < a; ++b)
      ASSERT_GT(length(ship(a).pose.position_m - ship(b).pose.position_m), 300);
  }
}

}  // namespace
}  // namespace broadside::test
