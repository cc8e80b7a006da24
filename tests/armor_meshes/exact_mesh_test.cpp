#include "armor_meshes/exact_mesh.hpp"

#include <algorithm>
#include <cstdlib>

#include <gmock/gmock.h>
#include <hwy/highway.h>
#include <rapidcheck/gtest.h>

#include "armor_meshes/exact_crossing.hpp"
#include "armor_meshes/import/import_mesh.hpp"
#include "tests/support/shapes.hpp"

namespace broadside::test {
namespace {

std::vector<Crossing> crossings(const ExactMesh& mesh, Vec3 from_m, Vec3 to_m) {
  std::vector<Crossing> found;
  mesh.find_crossings({from_m, to_m}, found);
  EXPECT_EQ(mesh.count_crossings({from_m, to_m}), found.size());
  return found;
}

std::vector<std::uint32_t> triangles_of(const std::vector<Crossing>& found) {
  std::vector<std::uint32_t> indices(found.size());
  std::transform(found.begin(), found.end(), indices.begin(), [](auto& c) { return c.triangle; });
  return indices;
}

// Each path runs from inside, exactly through the grid point nearest a seam, to the outside. Every
// other one has a joint at that point, as when a tick ends there. The hull is rough, but all of it
// is seen from near its middle, so each must cross just once.
TEST(ExactMesh, NoPathThroughASeamIsMissedOrDoubled) {
  Random random = seeded(1);
  const ExactMesh hull(lumpy_hull({16, 12, 135}, 72, 0.99, random));
  long missed = 0;
  long doubled = 0;
  for (long trial = 0; trial < trials(500'000); ++trial) {
    const Vec3 inside_m = snap_to_grid(point_within({0.3, 0.3, 0.3}, random));
    const Vec3 seam_m = snap_to_grid(point_on_a_seam(hull, random));
    const Vec3 outside_m = seam_m + (seam_m - inside_m);
    const std::size_t count = trial % 2 == 0 ? crossings(hull, inside_m, outside_m).size()
                                             : crossings(hull, inside_m, seam_m).size() +
                                                   crossings(hull, seam_m, outside_m).size();
    missed += count == 0 ? 1 : 0;
    doubled += count > 1 ? 1 : 0;
  }
  EXPECT_EQ(missed, 0);
  EXPECT_EQ(doubled, 0);
}

// The box is as large as a mesh may be, and far from its frame's origin.
TEST(ExactMesh, EveryVertexAndEdgeOfTheLargestBoxIsCrossedOnce) {
  const Vec3 center_m{9e5, -7, 3e4};
  const ExactMesh hull(box(center_m, {500, 500, 500}));
  for (const double x : {-500, 0, 500}) {
    for (const double y : {-500, 0, 500}) {
      for (const double z : {-500, 0, 500}) {
        const Vec3 out_m{x, y, z};
        if (out_m == Vec3{}) continue;
        EXPECT_EQ(crossings(hull, center_m, center_m + out_m * 2).size(), 1);
        EXPECT_EQ(crossings(hull, center_m - out_m * 900, center_m + out_m * 900).size(), 2);
      }
    }
  }
}

TEST(ExactMesh, ASculptedModelDoesNotLeak) {
  const char* corpus = std::getenv("BROADSIDE_MESH_CORPUS");
  if (corpus == nullptr) GTEST_SKIP() << "BROADSIDE_MESH_CORPUS is not set";
  const TriangleMesh model =
      import_mesh(std::filesystem::path(corpus) / "common-3d-test-models/spot_triangulated.obj");
  Triangles triangles;
  for (const Face& face : model.faces) {
    const auto [a, b, c] = face.corners;
    triangles.push_back({{model.vertices[a], model.vertices[b], model.vertices[c]}});
  }
  const ExactMesh hull(triangles);
  Random random = seeded(2);
  for (long trial = 0; trial < trials(50'000); ++trial) {
    const Vec3 seam_m = snap_to_grid(point_on_a_seam(hull, random));
    const Vec3 reach_m = snap_to_grid(direction(point_within({1, 1, 1}, random)) * 2.6);
    ASSERT_EQ((crossings(hull, seam_m - reach_m, seam_m).size() +
               crossings(hull, seam_m, seam_m + reach_m).size()) %
                  2,
              0)
        << "trial " << trial;
  }
}

// Points of a coarse lattice make ties the rule: paths lie in faces, run along edges and stop on
// corners.
RC_GTEST_PROP(ExactMesh, AnyChainEndsInsideOnlyAfterAnOddNumberOfCrossings, (std::uint64_t seed)) {
  static const ExactMesh hull(box({}, {2, 2, 2}) + box({}, {1, 1, 1}));
  Random random = seeded(seed);
  const auto step = [&] { return static_cast<double>(random.bits() % 7) - 3; };
  Vec3 here_m{3, 3, 3};
  std::size_t count = 0;
  for (int link = 0; link < 200; ++link) {
    const Vec3 next_m{step(), step(), step()};
    count += crossings(hull, here_m, next_m).size();
    here_m = next_m;
    // The tie rule shifts a point toward +X, +Y and +Z.
    const auto within = [&](double half) {
      return std::min({here_m.x, here_m.y, here_m.z}) >= -half &&
             std::max({here_m.x, here_m.y, here_m.z}) < half;
    };
    const bool inside = within(2) && !within(1);
    RC_ASSERT((count % 2 == 1) == inside);
    RC_ASSERT(hull.encloses(here_m) == inside);
  }
}

// Every triangle in turn, in floating point, by solving for the crossing's barycentric coordinates.
std::vector<std::pair<double, std::uint32_t>> brute_force(const ExactMesh& mesh, Vec3 from,
                                                          Vec3 to) {
  std::vector<std::pair<double, std::uint32_t>> found;
  for (std::uint32_t i = 0; i < mesh.size(); ++i) {
    const auto [a, b, c] = mesh.triangle(i).corners_m;
    const double volume = dot(from - to, cross(b - a, c - a));
    const double along = dot(from - a, cross(b - a, c - a)) / volume;
    const double u = dot(from - to, cross(from - a, c - a)) / volume;
    const double v = dot(from - to, cross(b - a, from - a)) / volume;
    if (along > 0 && along < 1 && u > 0 && v > 0 && u + v < 1) found.emplace_back(along, i);
  }
  std::sort(found.begin(), found.end());
  return found;
}

RC_GTEST_PROP(ExactMesh, AgreesWithBruteForceOnRandomTriangles, (std::uint64_t seed)) {
  Random random = seeded(seed);
  const double half_m = random.uniform(1, 300);
  const auto point = [&] { return snap_to_grid(point_within({half_m, half_m, half_m}, random)); };
  Triangles soup(300);
  for (Triangle& triangle : soup) {
    const Vec3 center_m = point();
    for (Vec3& corner_m : triangle.corners_m) corner_m = center_m + point() * 0.6;
  }
  const ExactMesh mesh(soup);
  std::size_t total = 0;
  for (int path = 0; path < 50; ++path) {
    const Vec3 from_m = point();
    const Vec3 to_m = point();
    const auto expected = brute_force(mesh, from_m, to_m);
    const auto found = crossings(mesh, from_m, to_m);
    RC_ASSERT(found.size() == expected.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
      RC_ASSERT(found[i].triangle == expected[i].second);
      RC_ASSERT(std::abs(found[i].along - expected[i].first) < 1e-9);
      RC_ASSERT(length(found[i].point_m - mix(from_m, to_m, found[i].along)) < 1e-9);
      RC_ASSERT(dot(found[i].normal, to_m - from_m) < 0);
    }
    total += found.size();
  }
  RC_ASSERT(total > 50U);
}

// The exact test on every triangle in turn.
std::vector<std::uint32_t> crossed_exactly(const ExactMesh& mesh, Vec3 from_m, Vec3 to_m) {
  const auto units = [](Vec3 v) {
    return exact::Point{std::llround(v.x / grid_m), std::llround(v.y / grid_m),
                        std::llround(v.z / grid_m)};
  };
  std::vector<std::uint32_t> expected;
  for (std::uint32_t i = 0; i < mesh.size(); ++i) {
    const auto [a, b, c] = mesh.triangle(i).corners_m;
    if (exact::find_crossing(units(to_m - from_m), units(a - from_m), units(b - from_m),
                             units(c - from_m))) {
      expected.push_back(i);
    }
  }
  return expected;
}

// The triangles are long, thin and nearly parallel, which is where floats are least accurate.
RC_GTEST_PROP(ExactMesh, TheBvhHidesNoTriangleFromTheExactTest, (std::uint64_t seed)) {
  Random random = seeded(seed);
  Triangles soup(100);
  for (Triangle& triangle : soup) {
    const Vec3 corner_m = point_within({499, 499, 499}, random);
    triangle.corners_m = {corner_m, corner_m + point_within({1, 0, 1e-4}, random),
                          corner_m + point_within({1e-4, 0, 1}, random)};
  }
  const ExactMesh mesh(soup);
  for (int path = 0; path < 100; ++path) {
    const Vec3 from_m = mesh.triangle(random.bits() % mesh.size()).corners_m[0];
    const Vec3 to_m = snap_to_grid(point_on_a_seam(mesh, random));
    std::vector<std::uint32_t> found = triangles_of(crossings(mesh, from_m, to_m));
    std::sort(found.begin(), found.end());
    RC_ASSERT(found == crossed_exactly(mesh, from_m, to_m));
  }
}

// Triangles of every size from a millimeter to the whole mesh, and paths that end on their seams,
// lie in their planes, or are a few grid units long.
TEST(ExactMesh, NoInstructionSetHidesATriangleOfAnySize) {
  Random random = seeded(3);
  const auto reach = [&] {
    const auto size_m = [&] { return 240 * std::pow(10, random.uniform(-6, 0)); };
    return point_within({size_m(), size_m(), size_m()}, random);
  };
  Triangles soup(60);
  for (Triangle& triangle : soup) {
    const Vec3 corner_m = point_within({259, 259, 259}, random);
    triangle.corners_m = {corner_m, corner_m + reach(), corner_m + reach()};
  }
  const ExactMesh mesh(soup + box({}, {499.5, 499.5, 499.5}));
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    for (long trial = 0; trial < trials(10'000); ++trial) {
      const Vec3 to_m = snap_to_grid(point_on_a_seam(mesh, random));
      const Vec3 from_m =
          snap_to_grid(trial % 2 == 0 ? point_on_a_seam(mesh, random) : to_m + reach());
      if (!mesh.bounds().holds(from_m)) continue;
      const std::vector<std::uint32_t> expected = crossed_exactly(mesh, from_m, to_m);
      const auto off_grid = [&](Vec3 point_m) {
        return point_m + point_within({0.4, 0.4, 0.4}, random) * grid_m;
      };
      const Segment path{off_grid(from_m), off_grid(to_m)};
      ASSERT_THAT(triangles_of(crossings(mesh, path.from_m, path.to_m)),
                  testing::UnorderedElementsAreArray(expected))
          << "trial " << trial;
      ASSERT_EQ(mesh.count_crossings(path), expected.size()) << "trial " << trial;
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

RC_GTEST_PROP(ExactMesh, ABatchFindsWhatItsSegmentsFindAlone, (std::uint64_t seed)) {
  Random random = seeded(seed);
  const ExactMesh mesh(box({}, {5, 5, 5}) + box({1, 2, 3}, {5, 5, 5}));
  std::vector<Segment> paths(random.bits() % 50);
  for (Segment& path : paths)
    path = {point_within({20, 9, 9}, random), point_within({9, 9, 20}, random)};
  std::vector<SegmentCrossing> together;
  mesh.find_crossings(paths, together);
  std::size_t next = 0;
  for (std::uint32_t i = 0; i < paths.size(); ++i) {
    for (const Crossing& alone : crossings(mesh, paths[i].from_m, paths[i].to_m)) {
      const auto& [segment, crossing] = together.at(next++);
      RC_ASSERT(segment == i);
      RC_ASSERT(crossing.along == alone.along);
      RC_ASSERT(crossing.triangle == alone.triangle);
    }
  }
  RC_ASSERT(next == together.size());
}

RC_GTEST_PROP(ExactMesh, NoEdgeThatASegmentComesCloseToIsRuledOut, (std::uint64_t seed)) {
  Random random = seeded(seed);
  Triangles edges(40);
  for (Triangle& edge : edges) {
    const Vec3 from_m = point_within({400, 400, 400}, random);
    edge.corners_m = {from_m, from_m + point_within({30, 1, 30}, random), from_m};
  }
  const ExactMesh mesh(edges);
  for (const Triangle& edge : edges) {
    const double distance_m = random.uniform(0, 2);
    const Vec3 near_m = mix(edge.corners_m[0], edge.corners_m[1], random.uniform()) +
                        direction(point_within({1, 1, 1}, random)) * distance_m;
    const Vec3 run_m = point_within({30, 30, 30}, random);
    RC_ASSERT(
        mesh.may_come_within(distance_m, {near_m - run_m * random.uniform(), near_m + run_m}));
  }
  RC_ASSERT_FALSE(mesh.may_come_within(1, {{-900, 450, 0}, {900, 450, 0}}));
}

TEST(ExactMesh, ThousandsOfSheetsOneGridUnitApartComeInOrder) {
  Triangles sheets;
  for (int i = 0; i < 3000; ++i) {
    const double x_m = (i * 1237 % 3000) * grid_m;
    sheets.push_back({{Vec3{x_m, -400, -400}, {x_m, 400, -400}, {x_m, 0, 400}},
                      static_cast<std::uint32_t>(i * 1237 % 3000)});
  }
  const auto found = crossings(ExactMesh(sheets), {-1, 3, 4}, {1, 2, 1});
  ASSERT_EQ(found.size(), 3000);
  for (std::size_t i = 0; i < found.size(); ++i) ASSERT_EQ(found[i].plate, i);
}

TEST(ExactMesh, OrderIsExactWhereDoublesTie) {
  const exact::Wide huge = exact::Wide{1} << 92;
  EXPECT_TRUE(std::is_lt(exact::order({huge - 2, huge - 1}, {huge - 1, huge})));
  EXPECT_TRUE(std::is_eq(exact::order({(huge - 1) / 3, huge - 1}, {7, 21})));
}

TEST(ExactMesh, DoubledFacesAreBothReported) {
  EXPECT_THAT(triangles_of(crossings(ExactMesh(wall(0) + wall(0)), {-1, 5, 1}, {1, 5, 1})),
              testing::ElementsAre(0, 2));
}

TEST(Box, AnEmptyOneHoldsNothing) {
  const Segment segment{{-1, -2, -3}, {1, 2, 3}};
  EXPECT_FALSE(Box().clip(segment));
  EXPECT_FALSE(Box().overlaps(bounds_of(segment)));
  EXPECT_FALSE(bounds_of(segment).overlaps(Box()));
}

TEST(ExactMesh, NothingCrossesWhatHasNoExtent) {
  const Vec3 a{0, -1, 0};
  const Vec3 b{0, 1, 0};
  EXPECT_TRUE(
      crossings(ExactMesh(Triangles{{{a, b, {}}}, {{a, a, a}}}), {-1, 0, 0}, {1, 0, 0}).empty());
  EXPECT_TRUE(crossings(ExactMesh(), {-1, 0, 0}, {1, 0, 0}).empty());
  EXPECT_TRUE(crossings(ExactMesh(wall(0)), {}, {}).empty());
  EXPECT_TRUE(crossings(ExactMesh(wall(0)), a * 30, b * 30).empty());
}

}  // namespace
}  // namespace broadside::test
