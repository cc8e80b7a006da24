#include "armor_meshes/import/triangulate.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "armor_meshes/import/transform.hpp"
#include "tests/armor_meshes/import/measures.hpp"

namespace broadside::test {
namespace {

using Outline = std::vector<Vec3>;

Vec3 enclosed(const Outline& outline) {
  Vec3 sum;
  for (std::size_t at = 2; at < outline.size(); ++at) {
    sum = sum + area_vector({outline[0], outline[at - 1], outline[at]});
  }
  return sum;
}

struct Cut {
  std::size_t triangles = 0;
  double area = 0;  // Unsigned, so that a triangle outside the outline adds to it.
  double least_area = HUGE_VAL;
};

Cut cut(const Outline& outline) {
  Cut result;
  for (const auto& [a, b, c] : triangulate(outline).value_or(std::vector<CornerTriple>{})) {
    const double area = length(area_vector({outline[a], outline[b], outline[c]}));
    result = {result.triangles + 1, result.area + area, std::min(result.least_area, area)};
  }
  return result;
}

// From each corner, both ways round, and also tilted, far out and rounded as an exporter would.
void expect_covered(Outline outline, double area) {
  Transform far_out = Transform::turn({0.3, -0.5, 0.2}, 0.7);
  far_out.origin = {14678, -300, 9605};
  for (std::size_t turn = 0; turn < 2 * outline.size(); ++turn) {
    if (turn == outline.size()) std::ranges::reverse(outline);
    std::ranges::rotate(outline, outline.begin() + 1);
    Outline moved;
    for (const Vec3 corner : outline) {
      const Vec3 micro = far_out.of_point(corner) * 1e6;
      moved.push_back(Vec3{std::round(micro.x), std::round(micro.y), std::round(micro.z)} / 1e6);
    }
    for (const Outline& shape : {outline, moved}) {
      const Cut result = cut(shape);
      EXPECT_NEAR(result.area, area, 1e-3) << "turn " << turn;
      EXPECT_GT(result.least_area, 1e-3) << "turn " << turn;
    }
  }
}

TEST(Triangulate, LeavesANotchOpen) {
  expect_covered({{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}, 7);
  expect_covered({{0, 0}, {2, 1}, {4, 0}, {2, 3}}, 4);
}

TEST(Triangulate, KeepsCornersOnAStraightSideWithoutSlivers) {
  const Outline outline{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 2}, {1.5, 2}, {0, 2}};
  expect_covered(outline, 6);
  EXPECT_EQ(cut(outline).triangles, 6);
  expect_covered({{0, 0}, {1, 0}, {2, 0}, {1, 5}}, 5);
}

TEST(Triangulate, GoesRoundAHole) {
  expect_covered({{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}},
                 12);
}

TEST(Triangulate, TakesRepeatedCornersSpikesAndPinches) {
  expect_covered({{0, 0}, {2, 0}, {2, 0}, {2, 2}, {0, 2}, {0, 0}}, 4);
  expect_covered({{0, 0}, {2, 0}, {5, -1}, {2, 0}, {2, 2}, {0, 2}}, 4);
  expect_covered({{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}}, 2);
}

TEST(Triangulate, FollowsABentFace) {
  const Cut twisted = cut({{0, 0, 0}, {1, 0, 0}, {1, 1, 1}, {0, 1, 0}});
  EXPECT_DOUBLE_EQ(twisted.area, std::numbers::sqrt2);
  const Cut folded = cut({{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {1, 1, 1}, {1, 1, 0}, {0, 1, 0}});
  EXPECT_EQ(folded.triangles, 4);
  EXPECT_NEAR(folded.area, 2, 0.42);
}

TEST(Triangulate, HasNoAnswerForAnOutlineThatCrossesItself) {
  EXPECT_FALSE(triangulate(Outline{{0, 0}, {1, 1}, {1, 0}, {0, 1}}));
  EXPECT_FALSE(triangulate(Outline{{0, 0}, {5, 3}, {5, 0}, {0, 1}}));
  EXPECT_FALSE(triangulate(Outline{{0, 10}, {-6, -8}, {10, 3}, {-10, 3}, {6, -8}}));
}

TEST(Triangulate, AcceptsATinySelfCrossingCausedByRounding) {
  EXPECT_NEAR(cut({{0, 0}, {1.000001, 0}, {1, -0.000001}, {1, 1}, {0, 1}}).area, 1, 1e-5);
}

TEST(Triangulate, AFaceWithNoAreaGivesNone) {
  for (const Outline& outline : {Outline{{0, 0}, {1, 1}, {3, 3}, {2, 2}}, Outline(5, {1, 2, 3}),
                                 Outline{{3, 3}, {0, 0}, {3, 3}, {0, 1}}}) {
    EXPECT_TRUE(triangulate(outline));
    EXPECT_EQ(cut(outline).area, 0);
  }
}

TEST(Triangulate, TakesTenThousandCorners) {
  constexpr int count = 10'000;
  const auto polar = [](double radius, double angle) {
    return Vec3{radius * std::cos(angle), radius * std::sin(angle)};
  };
  Outline circle;
  Outline star;
  Outline spiral;
  Outline comb{{count, -1}, {0, -1}};
  for (int at = 0; at < count; ++at) {
    const double angle = 2 * std::numbers::pi * at / count;
    circle.push_back(polar(100, angle));
    star.push_back(polar(at % 2 == 0 ? 100 : 1, angle));
    const int out = std::min(at, count - 1 - at);
    spiral.push_back(polar(5 + out * 0.02 + (at == out ? 1 : 0), out * 0.05));
    comb.push_back({at + 0.5, at % 2 * 500.0});
  }
  for (const Outline& outline : {circle, star, spiral, comb}) {
    const Cut result = cut(outline);
    EXPECT_EQ(result.triangles, outline.size() - 2);
    EXPECT_NEAR(result.area / length(enclosed(outline)), 1, 1e-9);
  }
}

// The outline of a blob of squares is full of straight runs and of corners that touch.
RC_GTEST_PROP(Triangulate, CoversAnyBlobOfSquares, ()) {
  Outline outline{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  std::set<std::pair<double, double>> squares{{0.5, 0.5}};
  for (const std::size_t choice : *rc::gen::container<std::vector<std::size_t>>(
           60, rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, 10'000)))) {
    const std::size_t side = choice % outline.size();
    const Vec3 from = outline[side];
    const Vec3 to = outline[(side + 1) % outline.size()];
    const Vec3 out = cross(to - from, {0, 0, 1});
    const Vec3 center = (from + to + out) / 2;
    if (!squares.emplace(center.x, center.y).second) continue;
    outline.insert(outline.begin() + static_cast<int>(side) + 1, {from + out, to + out});
  }
  RC_ASSERT(cut(outline).area == static_cast<double>(squares.size()));
}

RC_GTEST_PROP(Triangulate, AnyTriangulationOfARandomOutlineHasItsSignedArea, ()) {
  Outline outline(*rc::gen::inRange(4, 9));
  const auto coordinate = rc::gen::resize(100, rc::gen::inRange(0, 5));
  for (Vec3& corner : outline) corner = {1.0 * *coordinate, 1.0 * *coordinate};
  RC_ASSERT(!triangulate(outline) || cut(outline).area == length(enclosed(outline)));
}

}  // namespace
}  // namespace broadside::test
