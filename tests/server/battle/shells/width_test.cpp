// The three laws of a shell's width, and the edges of solid plates.

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "ballistics/math.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

constexpr double caliber_m = 0.406;

// A rectangle that faces ±X.
Triangles panel(Stretch ys_m, Stretch zs_m, std::uint32_t plate = 0, double x_m = 0) {
  return quad({x_m, (ys_m.from + ys_m.to) / 2, (zs_m.from + zs_m.to) / 2},
              {0, (ys_m.to - ys_m.from) / 2, 0}, {0, 0, (zs_m.to - zs_m.from) / 2}, plate);
}

// Armor that is turned any way in its ship, and shots at it in its own frame. The ship may move.
class WidthTrial {
 public:
  explicit WidthTrial(std::uint64_t seed) : random(seeded(seed)) {
    if (seed % 3 != 0) {
      frame_ = CoordinateFrame({point_within({30, 5, 30}, random), random.uniform(0, 6),
                                random.uniform(-1, 1), random.uniform(-1, 1)});
    }
    if (seed % 2 != 0) drift_ = {{9, 0, 12}, 0.05};
  }

  // The shell starts just short of the point, so that it gets there however the ship moves.
  void aim(Vec3 point_m, double obliquity_max_deg = 40) {
    const double spread = std::tan(radians(obliquity_max_deg)) / std::sqrt(2);
    aim_along(point_m, direction(Vec3{1, 0, 0} + point_within({0, spread, spread}, random)));
  }

  void aim_along(Vec3 point_m, Vec3 heading) {
    const Vec3 from_m = frame_.world_from_ship(point_m - heading * 0.7);
    const Vec3 carried_mps = drift_.velocity_mps + cross({0, drift_.yaw_rate_rad_per_s, 0}, from_m);
    shots_.push_back({.from_m = site + from_m,
                      .velocity_mps = frame_.turn_to_world(heading) * 700 + carried_mps});
  }

  // Each shell's hits.
  std::vector<std::vector<PlateHit>> fire(Triangles armor, double width_share = 1) const {
    for (Triangle& triangle : armor) {
      for (Vec3& corner_m : triangle.corners_m) corner_m = frame_.world_from_ship(corner_m);
    }
    FiringRange range;
    range.remove_gravity_and_air();
    range.settings.rules.shell_lifetime_s = 0.1;
    range.settings.rules.shell_width_share = width_share;
    range.add_target(armor, {{"thick", 100}, {"thin", 25}, {"skin", 5}}, {site}, drift_);
    std::vector<std::vector<PlateHit>> hits(shots_.size());
    for (const PlateHit& hit : range.fire(shots_).all<PlateHit>()) {
      hits[hit.shell_id - 1].push_back(hit);
    }
    return hits;
  }

  Random random;

 private:
  CoordinateFrame frame_;
  Drift drift_;
  std::vector<LaunchShell> shots_;
};

void expect_each_meets_thin_opening(const std::vector<std::vector<PlateHit>>& shells,
                                    double width_m) {
  for (const std::vector<PlateHit>& hits : shells) {
    RC_ASSERT(hits.size() == 1U);
    RC_ASSERT(hits[0].plate == "thin");
    RC_ASSERT(std::abs(hits[0].opening_mm.value_or(-1) - 1000 * width_m) < 0.1);
  }
}

RC_GTEST_PROP(Width, ASlitIsClosedIfAndOnlyIfItIsNarrowerThanTheShell, (std::uint64_t seed)) {
  WidthTrial trial(seed);
  const double width_m = caliber_m * trial.random.uniform(0.1, 2);
  for (int i = 0; i < 20; ++i) {
    trial.aim({0, trial.random.uniform(-4, 4), width_m * trial.random.uniform(0.1, 0.9)});
  }
  const auto shells = trial.fire(panel({-5, 5}, {-5, 0}) + panel({-5, 5}, {width_m, 5}, 1));
  if (width_m < caliber_m) return expect_each_meets_thin_opening(shells, width_m);
  for (const std::vector<PlateHit>& hits : shells) RC_ASSERT(hits.empty());
}

RC_GTEST_PROP(Width, ARoundHoleIsClosedIfAndOnlyIfItIsNarrower, (std::uint64_t seed)) {
  WidthTrial trial(seed);
  const bool is_narrow = seed % 5 < 3;
  const double radius_m = caliber_m / 2 * (is_narrow ? trial.random.uniform(0.05, 0.95) : 1.2);
  Triangles ring;
  const auto on_circle = [](int i, double r_m) {
    return Vec3{0, std::sin(radians(i % 16 * 22.5)), std::cos(radians(i % 16 * 22.5))} * r_m;
  };
  for (int i = 0; i < 16; ++i) {
    ring.push_back({{on_circle(i, radius_m), on_circle(i, 3), on_circle(i + 1, 3)}});
    ring.push_back({{on_circle(i, radius_m), on_circle(i + 1, 3), on_circle(i + 1, radius_m)}});
  }
  for (int i = 0; i < 20; ++i) {
    trial.aim(direction(point_within({0, 1, 1}, trial.random)) *
              (radius_m * trial.random.uniform(0, 0.95)));
  }
  for (const std::vector<PlateHit>& hits : trial.fire(ring)) {
    RC_ASSERT(hits.size() == (is_narrow ? 1U : 0U));
  }
}

RC_GTEST_PROP(Width, TheGapFromAFreeEdgeToAnotherPlateIsClosed, (std::uint64_t seed)) {
  WidthTrial trial(seed);
  const double width_m = caliber_m * trial.random.uniform(0.1, 0.9);
  for (int i = 0; i < 20; ++i) {
    trial.aim_along({0, trial.random.uniform(-4, 4), width_m * trial.random.uniform(0.1, 0.9)},
                    direction({1, trial.random.uniform(-0.5, 0.5), 0}));
  }
  const Triangles bulkhead = quad({0, 0, width_m}, {0.3, 0, 0}, {0, 5, 0}, 0);
  expect_each_meets_thin_opening(trial.fire(panel({-5, 5}, {-5, 0}, 1) + bulkhead), width_m);
}

RC_GTEST_PROP(Width, ACrackBetweenPlatesAtDifferentDepthsIsClosed, (std::uint64_t seed)) {
  WidthTrial trial(seed);
  const Vec3 across_m{trial.random.uniform(0.001, 0.1), 0, trial.random.uniform(0.1, 0.3)};
  for (int i = 0; i < 20; ++i) {
    trial.aim(Vec3{0, trial.random.uniform(-4, 4), 0} + across_m * trial.random.uniform(0.1, 0.9),
              15);
  }
  expect_each_meets_thin_opening(
      trial.fire(panel({-5, 5}, {-5, 0}) + panel({-5, 5}, {across_m.z, 5}, 1, across_m.x)),
      length(across_m));
}

// An L with an inner corner, a plate that overlaps it, and a bulkhead that meets it.
RC_GTEST_PROP(Width, AwayFromGapsAShellHitsWhatItsCenterLineHits, (std::uint64_t seed)) {
  WidthTrial trial(seed);
  const double apart_m = seed % 4 == 0 ? 0 : trial.random.uniform(0, 0.3);
  const Triangles armor = panel({-3, 0}, {-3, 3}) + panel({0, 3}, {-3, 0}) +
                          panel({-2, -1}, {trial.random.uniform(1, 2.9), 6}, 1, apart_m) +
                          quad({0.5, 0, -2}, {0.5, 0, 0}, {0, 1, 0}, 2);
  for (const Vec3 near_m : {Vec3{0, 0, 0}, {0, 3, -1}, {0, -1.5, 3}, {0, 0, -2}, {0, -1.5, 2}}) {
    for (int i = 0; i < 12; ++i) trial.aim(near_m + point_within({0, 0.25, 0.3}, trial.random), 20);
  }
  const auto wide = trial.fire(armor);
  const auto thin = trial.fire(armor, 0);
  for (std::size_t i = 0; i < wide.size(); ++i) {
    RC_ASSERT(wide[i].size() == thin[i].size());
    for (std::size_t k = 0; k < wide[i].size(); ++k) {
      RC_ASSERT(wide[i][k].point_m == thin[i][k].point_m);
      RC_ASSERT(wide[i][k].velocity_out_mps == thin[i][k].velocity_out_mps);
    }
  }
}

// Two layers are each cut in strips, and the strips in pieces, with the cuts of the two in line.
RC_GTEST_PROP(Width, ToCutAPlateInPiecesChangesNoOutcome, (std::uint64_t seed)) {
  WidthTrial trial(seed);
  Random& random = trial.random;
  const double gap_m = std::array{0.0, 1e-5, 1e-3, 0.02}[random.bits() % 4];
  const double layers_m = random.uniform(0.003, 0.5);
  const std::array ys_m{-4.0, random.uniform(-2, -1), random.uniform(1, 2), 4.0};
  const double shared_z_m = random.uniform(-1, 1);
  Triangles cut;
  for (std::size_t row = 0; row < 3; ++row) {
    const double z_m = row < 2 ? shared_z_m : random.uniform(-2, 2);
    const Stretch strip_m{ys_m[row] + gap_m / 2, ys_m[row + 1] - gap_m / 2};
    for (const std::uint32_t plate : {0U, 1U}) {
      cut = cut + panel(strip_m, {-4, z_m - gap_m / 2}, plate, plate * layers_m) +
            panel(strip_m, {z_m + gap_m / 2, 4}, plate, plate * layers_m);
    }
    for (int i = 0; i < 15; ++i) {
      const double y_m = i % 3 == 0 ? random.uniform(ys_m[row] + 1, ys_m[row + 1] - 0.5)
                                    : ys_m[std::max<std::size_t>(row, 1)];
      const Vec3 aim_m{0, y_m, i % 3 == 1 ? random.uniform(-2, 2) : z_m};
      trial.aim(aim_m + point_within({0, gap_m, gap_m}, random) * 0.7, i % 2 == 0 ? 0 : 40);
    }
  }
  const auto pieces = trial.fire(cut);
  const auto whole = trial.fire(panel({-4, 4}, {-4, 4}) + panel({-4, 4}, {-4, 4}, 1, layers_m));
  for (std::size_t i = 0; i < whole.size(); ++i) {
    RC_ASSERT(pieces[i].size() == whole[i].size());
    for (std::size_t k = 0; k < whole[i].size(); ++k) {
      RC_ASSERT(pieces[i][k].plate == whole[i][k].plate);
      RC_ASSERT(std::abs(pieces[i][k].verdict.speed_out_mps - whole[i][k].verdict.speed_out_mps) <
                0.01);
    }
  }
}

TEST(Width, HeDoesNotReachACitadelThroughASlitBehindASkin) {
  FiringRange range;
  range.shell() = bursting_shell(ShellKind::he);
  const Triangles belt = panel({-9, 9}, {-9, -0.01}) + panel({-9, 9}, {0.01, 9});
  for (const Triangles& skin : {Triangles{}, wall(-0.005, 1)}) {
    range.catalog.ship_classes.clear();
    range.ships.clear();
    range.add_target(belt + skin, {{"belt", 600}, {"skin", 5}}).compartments = {
        box_compartment("vitals", CompartmentKind::citadel, {0, -9, -9}, {20, 9, 9})};
    const EventLog log = range.fire(site - Vec3{50, 0, 0}, {700, 0, 0});
    EXPECT_EQ(log.outline(), skin.empty() ? "belt stopped; burst" : "skin through; burst");
    EXPECT_THAT(log.all<DamageDealt>(), testing::IsEmpty());
  }
}

TEST(Width, ThinArmorInACrackDoesNotWeakenIt) {
  const Triangles strakes = panel({-9, 9}, {-9, -0.01}, 0) + panel({-9, 9}, {0.01, 9}, 1);
  for (const Triangles& thin : {wall(0, 2), quad({0.9, 0, 0.004}, {1, 0, 0}, {0, 9, 0}, 2)}) {
    FiringRange range;
    range.add_target(strakes + thin, {{"fore", 2000}, {"aft", 2100}, {"thin", 6}});
    EXPECT_EQ(range.fire(site - Vec3{5, 0, 0}, {700, 0, 0}).outline(), "fore stopped; stopped");
  }
}

RC_GTEST_PROP(Width, ACutPlateThatIsRoundedToMillimetersCountsOnce, (std::uint64_t seed)) {
  Random random = seeded(seed);
  const CoordinateFrame frame({{}, random.uniform(0, 6), random.uniform(-1, 1), 0.3});
  Triangles cut = panel({-4, -0.001}, {-4, 4}) + panel({0.001, 4}, {-4, -0.001}) +
                  panel({0.001, 4}, {0.001, 4});
  for (Triangle& triangle : cut) {
    for (Vec3& corner_m : triangle.corners_m) {
      const Vec3 mm = frame.world_from_ship(corner_m) * 1000;
      corner_m = Vec3{std::round(mm.x), std::round(mm.y), std::round(mm.z)} / 1000;
    }
  }
  FiringRange range;
  range.remove_gravity_and_air();
  range.settings.rules.shell_lifetime_s = 0.1;
  range.add_target(cut, {{"plate", 20}});
  std::vector<LaunchShell> shots;
  for (int i = 0; i < 40; ++i) {
    const Vec3 heading = direction(Vec3{1, 0, 0} + point_within({0, 0.5, 0.5}, random));
    const Vec3 aim_m = point_within({0, i % 2 == 0 ? 0.004 : 0.2, 0.004}, random);
    shots.push_back({.from_m = site + frame.world_from_ship(aim_m - heading),
                     .velocity_mps = frame.turn_to_world(heading) * 700});
  }
  std::vector<int> hits(shots.size());
  for (const PlateHit& hit : range.fire(shots).all<PlateHit>()) ++hits[hit.shell_id - 1];
  RC_ASSERT(hits == std::vector<int>(shots.size(), 1));
}

std::vector<PlateHit> hits_on_slabs(const Triangles& slabs, Vec3 from_m, Vec3 heading) {
  FiringRange range;
  range.remove_gravity_and_air();
  range.add_target(slabs, {{"slab", 300, 1, true}});
  return range.fire(site + from_m, direction(heading) * 700).all<PlateHit>();
}

TEST(SolidPlate, AnEdgeResistsByThePathInsideAndAFaceByItsThickness) {
  const Triangles deck = box({}, {10, 0.15, 30});
  const PlateHit edge = hits_on_slabs(deck, {-50, 0, 0}, {1, 0, 0}).at(0);
  EXPECT_EQ(edge.verdict.outcome, PlateOutcome::stopped);
  EXPECT_NEAR(edge.path_mm.value(), 20'000, 0.1);
  EXPECT_NEAR(hits_on_slabs(deck, {-11, 0.5, 0}, {1, -0.5, 0}).at(0).path_mm.value(),
              150 * std::sqrt(5), 0.1);
  EXPECT_FALSE(hits_on_slabs(deck, {-11, -0.35, 0}, {1, 0.49, 0}).at(0).path_mm);
  EXPECT_FALSE(hits_on_slabs(deck, {0, 5, 0}, {0.5, -1, 0}).at(0).path_mm);
  EXPECT_FALSE(hits_on_slabs(box({}, {10, 1, 30}), {0, 5, 0}, {0, -1, 0}).at(0).path_mm);
}

TEST(SolidPlate, ACrackInItCountsOnceFromAnyAngle) {
  const Triangles cracked = box({0, 0, -5.001}, {0.15, 5, 5}) + box({0, 0, 5.001}, {0.15, 5, 5});
  EXPECT_NEAR(hits_on_slabs(cracked, {-5, 0, 0}, {1, 0, 0}).at(0).opening_mm.value(), 2, 0.01);
  for (const double z_m : {-0.05, -0.0005, 0.0, 0.05}) {
    for (const double slant : {0.0, 0.001, 0.3}) {
      const auto hits = hits_on_slabs(cracked, {-1.15, 0, z_m - slant}, {1, 0, slant});
      ASSERT_EQ(hits.size(), 1) << z_m << " " << slant;
      EXPECT_NEAR(hits[0].verdict.obliquity_deg, degrees(std::atan(slant)), 1e-3);
    }
  }
}

}  // namespace
}  // namespace broadside::test
