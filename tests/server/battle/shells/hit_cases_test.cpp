// Faults that users of ray tracers and armor games report, each with its right result.

#include <gmock/gmock.h>

#include "ballistics/aiming.hpp"
#include "ballistics/math.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

// 100 shots at 800 m/s toward +X, whose ticks end at every distance from the plate.
std::vector<LaunchShell> shots_from_100_offsets() {
  std::vector<LaunchShell> shots(100);
  for (int i = 0; i < 100; ++i) {
    shots[i] = {.from_m = site + Vec3{-80 - i * (800.0 / 30 / 100), 1, 10},
                .velocity_mps = {800, 0, 0}};
  }
  return shots;
}

void expect_one_hit_each(const EventLog& event_log, std::size_t shells) {
  std::vector<int> hits(shells);
  for (const PlateHit& hit : event_log.all<PlateHit>()) ++hits.at(hit.shell_id - 1);
  EXPECT_THAT(hits, testing::Each(1));
  EXPECT_EQ(event_log.all<ShellEnded>().size(), shells);
}

TEST(HitCases, NoShellTunnelsThroughAPlate) {
  FiringRange range;
  range.add_target(wall(0), {{"plate", 20}});
  expect_one_hit_each(range.fire(shots_from_100_offsets()), 100);
  range.remove_gravity_and_air();  // Now the first shot's third tick ends on the plate itself.
  expect_one_hit_each(range.fire(shots_from_100_offsets()), 100);
}

TEST(HitCases, AMovingShipDoesNotSlipPast) {
  for (const Drift drift :
       {Drift{{-15, 0, 0}}, Drift{{15, 0, 0}}, Drift{{}, 1.5}, Drift{{}, -1.5}}) {
    for (const double time_scale : {1.0, 2.75, 10.0}) {
      FiringRange range;
      range.settings.time_scale = time_scale;
      range.add_target(wall(0), {{"plate", 20}}, {site}, drift);
      expect_one_hit_each(range.fire(shots_from_100_offsets()), 100);
    }
  }
}

TEST(HitCases, SpeedsAreRelativeToThePlateTurningIncluded) {
  FiringRange range;
  range.remove_gravity_and_air();
  range.settings.time_scale = 2;
  range.add_target(wall(0), {{"plate", 20}}, {site}, {{-15, 0, 0}, -0.1});
  const EventLog event_log = range.fire(site + Vec3{-1, 0, 10}, {800, 0, 0});
  const PlateHit hit = event_log.all<PlateHit>().at(0);
  EXPECT_NEAR(hit.speed_in_mps, 800 + (15 + 0.1 * 10) / 2, 1e-3);
  EXPECT_NEAR(hit.velocity_out_mps.x, hit.verdict.speed_out_mps - 8, 1e-3);
  EXPECT_NEAR(event_log.time_of<PlateHit>(), 1.0 / (1600 + 16), 1e-5);
  EXPECT_NEAR(hit.ship_point_m.x, 0, 1e-9);
}

TEST(HitCases, NothingLeaksAtAVertexOrAnEdge) {
  FiringRange range;
  range.remove_gravity_and_air();
  Random random = seeded(4);
  const ExactMesh& hull =
      range.add_target(lumpy_hull({8, 8, 8}, 8, 0.9, random), {{"skin", 5}}).armor;
  std::vector<LaunchShell> shots;
  for (std::size_t i = 0; i < hull.size(); ++i) {
    const auto [a, b, c] = hull.triangle(i).corners_m;
    for (const Vec3 aim_m : {a, b, c, mix(a, b, 0.5), mix(b, c, 0.5), mix(c, a, 0.5)}) {
      shots.push_back({.from_m = site, .velocity_mps = aim_m * 60});
    }
  }
  expect_one_hit_each(range.fire(shots), shots.size());
}

std::string outline_of_center_shot(const Triangles& triangles, const std::vector<Plate>& plates,
                                   Vec3 velocity_mps = {600, 0, 0}) {
  FiringRange range;
  range.remove_gravity_and_air();
  range.add_target(triangles, plates);
  return range.fire(site - velocity_mps / 64, velocity_mps).outline();
}

TEST(HitCases, AHitOnASeamCountsOnce) {
  EXPECT_EQ(outline_of_center_shot(wall(0), {{"a", 10}}), "a through; expired");

  Triangles fan;
  const auto rim = [](int i) {
    return Vec3{0, std::sin(radians(i % 12 * 30)), std::cos(radians(i % 12 * 30))};
  };
  for (int i = 0; i < 12; ++i) fan.push_back({{Vec3{}, rim(i), rim(i + 1)}});
  EXPECT_EQ(outline_of_center_shot(fan, {{"a", 10}}), "a through; expired");

  const Triangles neighbors =
      quad({0, 0, 5}, {0, 5, 0}, {0, 0, 5}, 0) + quad({0, 0, -5}, {0, 5, 0}, {0, 0, 5}, 1);
  EXPECT_THAT(outline_of_center_shot(neighbors, {{"a", 10}, {"b", 12}}),
              testing::AnyOf("a through; expired", "b through; expired"));
}

TEST(HitCases, APlatesDoubledFacesCountOnceHoweverTheyAreCut) {
  const Vec3 u{1.1, 7.3, 0.7};
  const Vec3 v{0.9, 0.3, 9.1};
  const Vec3 center{0.1, 0.77, 0.31};
  EXPECT_EQ(outline_of_center_shot(quad(center, u, v) + quad(center, -v, u), {{"a", 10}}),
            "a through; expired");
}

TEST(HitCases, PlatesAtOnePointCountThickestFirstThenByName) {
  EXPECT_EQ(outline_of_center_shot(wall(0, 0) + wall(0, 1) + wall(0, 2),
                                   {{"c", 10}, {"a", 10}, {"z", 20}}),
            "z through, a through, c through; expired");
}

TEST(HitCases, AnOverlappedPlateIsNeverIgnored) {
  for (const double apart_m : {0.0, 1e-6, 5e-6, 1e-4, 1e-3, 1e-2}) {
    for (const std::uint32_t first : {0, 1}) {
      // At 162 m/s the shell penetrates 94 mm.
      EXPECT_THAT(outline_of_center_shot(wall(0, first) + wall(apart_m, 1 - first),
                                         {{"thin", 5}, {"thick", 250}}, {162, 0, 0}),
                  testing::EndsWith("thick stopped; stopped"));
    }
  }
}

TEST(HitCases, ARicochetDoesNotSkipTheNextPlate) {
  const Triangles deck = quad({}, {20, 0, 0}, {0, 0, 20}, 0);
  EXPECT_EQ(outline_of_center_shot(deck + wall(0.001, 1), {{"deck", 100}, {"bulkhead", 900}},
                                   {600, -64, 0}),
            "deck ricochet, bulkhead stopped; stopped");
}

TEST(HitCases, ARicochetMicronsBehindAPlateIsAStop) {
  EXPECT_EQ(outline_of_center_shot(wall(0, 0) + wall(3 * grid_m, 1), {{"skin", 5}, {"belt", 300}},
                                   {128, 0, 512}),
            "skin through, belt stopped; stopped");
  EXPECT_EQ(outline_of_center_shot(wall(0, 0) + wall(0.01, 1), {{"skin", 5}, {"belt", 300}},
                                   {128, 0, 512}),
            "skin through, belt ricochet, skin through; expired");
}

TEST(HitCases, AWedgeDoesNotBounceAShellForEver) {
  FiringRange range;
  range.shell().ricochet_deg = {0, 0};
  const double half_m = 20 * std::tan(radians(2.5));
  range.add_target(quad({-10, half_m / 2, 0}, {10, -half_m / 2, 0}, {0, 0, 20}) +
                       quad({-10, -half_m / 2, 0}, {10, half_m / 2, 0}, {0, 0, 20}),
                   {{"side", 300}});
  for (int i = -20; i <= 20; ++i) {
    const EventLog event_log = range.fire(site + Vec3{-19, i * 0.03, 0}, {800, 0, 0});
    const std::vector<PlateHit> hits = event_log.all<PlateHit>();
    ASSERT_EQ(hits.size(), 9);
    EXPECT_EQ(hits.back().verdict.reason, PlateReason::too_many_ricochets);
    ASSERT_EQ(event_log.all<ShellEnded>().size(), 1);
    EXPECT_LE(event_log.all<ShellEnded>()[0].point_m.x, 0);
  }
}

TEST(HitCases, PlatesSquareToTheAxesGiveExactMirrorImages) {
  const std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  for (int i = 0; i < 3; ++i) {
    const Vec3 normal = axes[i];
    const Vec3 along = axes[(i + 1) % 3];
    const Vec3 across = axes[(i + 2) % 3];
    const auto expect_mirrored = [&](Vec3 u, Vec3 in_mps, Vec3 out_mps) {
      FiringRange range;
      range.remove_gravity_and_air();
      range.shell().ricochet_deg = {10, 20};
      range.add_target(quad({}, u * 8, across * 8), {{"plate", 100}});
      const std::vector<PlateHit> hits = range.fire(site - in_mps / 64, in_mps).all<PlateHit>();
      ASSERT_EQ(hits.size(), 1);
      EXPECT_LT(length(hits[0].point_m - site), 2e-6);
      EXPECT_LT(length(hits[0].velocity_out_mps - out_mps * 0.8), 1e-9);
    };
    for (const double side : {-1, 1}) {
      expect_mirrored(along, along * 512 + normal * (128 * side),
                      along * 512 - normal * (128 * side));
      expect_mirrored(along + normal, along * (512 * side), normal * (512 * side));
    }
  }
}

TEST(HitCases, SeveralPlatesGiveTheSameStopWithinATickAndAcrossTicks) {
  std::vector<PlateHit> last_hits;
  for (const double tick_hz : {5.0, 30.0, 240.0}) {
    FiringRange range;
    range.settings.tick_hz = tick_hz;
    range.add_target(wall(0, 0) + wall(4, 1) + wall(8, 2), {{"a", 100}, {"b", 100}, {"c", 500}});
    const EventLog event_log = range.fire(site + Vec3{-1, 0, 0}, {500, 0, 0});
    EXPECT_EQ(event_log.outline(), "a through, b through, c stopped; stopped");
    last_hits.push_back(event_log.all<PlateHit>().back());
    EXPECT_NEAR(last_hits.back().speed_in_mps, last_hits[0].speed_in_mps, 1e-3);
    EXPECT_LT(length(last_hits.back().point_m - last_hits[0].point_m), 0.02);
  }
}

TEST(HitCases, AGunSparesItsOwnShipButNotOneAlongside) {
  FiringRange range;
  range.add_target(box({}, {5, 2, 5}), {{"turret", 400}}, {site}, {{0, 0, 17}});
  range.add_target(wall(0), {{"neighbor", 900}}, {site + Vec3{6, 0, 0}}, {{0, 0, 17}});
  EXPECT_EQ(range.fire({{.owner_id = 1, .from_m = site, .velocity_mps = {762, 0, 0}}}).outline(),
            "neighbor stopped; stopped");
}

TEST(HitCases, AShotFarFromTheOriginIsTheSameShot) {
  std::vector<std::vector<PlateHit>> results;
  for (const double out_m : {0.0, 20e3, 100e3, 999e3}) {
    FiringRange range;
    const Vec3 there = site + Vec3{out_m, 0, -out_m};
    range.add_target(box({}, {10, 8, 60}, 0) + wall(-7, 1), {{"hull", 38}, {"belt", 200}},
                     {there, radians(25)}, {{3, 0, 14}, 0.02});
    const EventLog event_log = range.fire(there + Vec3{-300, 30, 0}, {700, -65, 9});
    EXPECT_EQ(event_log.outline(), "hull through, belt through, hull through; burst");
    results.push_back(event_log.all<PlateHit>());
    for (std::size_t i = 0; i < results[0].size(); ++i) {
      EXPECT_LT(length(results.back().at(i).ship_point_m - results[0][i].ship_point_m), 1e-5);
    }
  }
}

TEST(HitCases, AGrazingHitOnASliverLiesOnTheSliver) {
  FiringRange range;
  range.remove_gravity_and_air();
  range.add_target({{{Vec3{-10, 0, 0}, {10, 0, -0.001}, {10, 0, 0.001}}}}, {{"sliver", 100}});
  Random random = seeded(5);
  const Vec3 velocity_mps{600, -600 * std::tan(radians(0.5)), 0};
  std::vector<LaunchShell> shots(1000);
  int aimed_within = 0;
  for (LaunchShell& shot : shots) {
    const Vec3 aim_m = point_within({12, 0, 0.002}, random);
    aimed_within += aim_m.x < 10 && std::abs(aim_m.z) < (aim_m.x + 10) / 20000 ? 1 : 0;
    shot = {.from_m = site + aim_m - velocity_mps * 0.05, .velocity_mps = velocity_mps};
  }
  const std::vector<PlateHit> hits = range.fire(shots).all<PlateHit>();
  EXPECT_NEAR(static_cast<double>(hits.size()), aimed_within, 2);
  for (const PlateHit& hit : hits) {
    EXPECT_NEAR(hit.ship_point_m.y, 0, 1e-9);
    EXPECT_LE(hit.ship_point_m.x, 10);
    EXPECT_LE(std::abs(hit.ship_point_m.z), (hit.ship_point_m.x + 10) / 20000 + grid_m);
  }
}

TEST(HitCases, TheTickRateDoesNotMoveTheShell) {
  const Vec3 target_m{15000, 10, 0};
  for (const double tick_hz : {5.0, 10.0, 30.0, 128.0}) {
    FiringRange range;
    range.settings.tick_hz = tick_hz;
    range.add_target(wall(0), {{"plate", 900}}, {target_m});
    const ShellModel shell(range.shell(), range.settings.rules);
    const AimSolution aim = aim_at(shell.flight(), {{0, 10, 0}, 762}, target_m);
    const EventLog event_log =
        range.fire({{.from_m = {0, 10, 0}, .velocity_mps = aim.velocity_mps, .at_s = 0.123}});
    EXPECT_LT(length(event_log.all<PlateHit>().at(0).point_m - target_m), 0.03);
    EXPECT_NEAR(event_log.time_of<PlateHit>(), 0.123 + aim.flight_s, 1e-4);
  }
}

TEST(HitCases, TheFuzeReadsEffectiveThicknessAndBurstsAfterItsDelay) {
  FiringRange range;
  range.remove_gravity_and_air();
  range.settings.time_scale = 2;
  range.shell().fuze_threshold_mm = 20;
  range.add_target(wall(0), {{"plate", 19}});
  EXPECT_EQ(range.fire(site - Vec3{5, 0, 0}, {600, 0, 0}).outline(), "plate through; expired");

  const EventLog event_log =
      range.fire(site - Vec3{5, 0, 0}, Vec3{std::cos(radians(40)), 0, std::sin(radians(40))} * 600);
  EXPECT_EQ(event_log.outline(), "plate through; burst");
  const PlateHit hit = event_log.all<PlateHit>().at(0);
  EXPECT_TRUE(hit.fuze_armed);
  EXPECT_NEAR(event_log.time_of<ShellEnded>() - event_log.time_of<PlateHit>(), 0.033 / 2, 1e-12);
  EXPECT_LT(
      length(event_log.all<ShellEnded>()[0].point_m - hit.point_m - hit.velocity_out_mps * 0.033),
      1e-5);
}

TEST(HitCases, AShellThatSkimsADeckBouncesClearOfIt) {
  FiringRange range;
  range.add_target(quad({}, {20, 0, 0}, {0, 0, 20}), {{"deck", 100}});
  EXPECT_EQ(range.fire(site, {700, 0, 0}).outline(), "deck ricochet, water; splash");
}

TEST(HitCases, ThePlatesOfTwoShipsAtOnePointCountThickestFirst) {
  for (const bool thin_first : {true, false}) {
    FiringRange range;
    range.shell() = bursting_shell(ShellKind::he);
    for (const bool thin : {thin_first, !thin_first}) {
      range.add_target(wall(0), {thin ? Plate{"thin", 5} : Plate{"thick", 100}},
                       {site, thin ? radians(180) : 0});
    }
    EXPECT_EQ(range.fire(site + Vec3{-5, 1, 2}, {700, 0, 0}).outline(), "thick stopped; burst");
  }
}

}  // namespace
}  // namespace broadside::test
