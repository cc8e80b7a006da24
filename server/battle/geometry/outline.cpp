#include "server/battle/geometry/outline.hpp"

#include <array>

#include "ballistics/math.hpp"

namespace broadside {
namespace {

constexpr int corners_max = 32;

// The outward normal of the edge that ends at a corner. It has the edge's length.
Vec3 outward_of(std::span<const Vec3> walls_m, std::size_t edge) {
  const Vec3 from_m = walls_m[edge > 0 ? edge - 1 : walls_m.size() - 1];
  return {from_m.z - walls_m[edge].z, 0, walls_m[edge].x - from_m.x};
}

// How far the deepest corner lies behind an edge, times the edge's length.
double depth_m2_behind(std::span<const Vec3> walls_m, std::size_t edge,
                       std::span<const Vec3> other_m) {
  const Vec3 outward = outward_of(walls_m, edge);
  const Vec3 to_m = walls_m[edge];
  const auto depth_m2 = [&](std::size_t corner) {
    return outward.x * (to_m.x - other_m[corner].x) + outward.z * (to_m.z - other_m[corner].z);
  };
  // With two maximums, half as many steps depend on each other.
  double first_m2 = 0;
  double second_m2 = 0;
  for (std::size_t corner = 0; 2 * corner < other_m.size(); ++corner) {
    first_m2 = std::max(first_m2, depth_m2(corner));
    second_m2 = std::max(second_m2, depth_m2(other_m.size() - 1 - corner));
  }
  return std::max(first_m2, second_m2);
}

// These give a lower bound on a depth, which rules out most edges.
std::array<Vec3, 3> three_corners_of(std::span<const Vec3> outline_m) {
  return {outline_m[0], outline_m[outline_m.size() / 3], outline_m[2 * outline_m.size() / 3]};
}

// Whether an edge has all of the other outline outside it.
bool has_separating_edge(std::span<const Vec3> walls_m, std::span<const Vec3> other_m) {
  const std::array some_m = three_corners_of(other_m);
  for (std::size_t edge = 0; edge < walls_m.size(); ++edge) {
    if (depth_m2_behind(walls_m, edge, some_m) == 0 && depth_m2_behind(walls_m, edge, other_m) == 0)
      return true;
  }
  return false;
}

// Finds the edge of `walls_m` through which the shortest move takes `other_m` outside.
OutlineOverlap least_separation(std::span<const Vec3> walls_m, std::span<const Vec3> other_m) {
  const std::array some_m = three_corners_of(other_m);
  OutlineOverlap shortest{.depth_m = Box::endless};
  for (std::size_t edge = 0; edge < walls_m.size(); ++edge) {
    const Vec3 outward = outward_of(walls_m, edge);
    const double edge_m = level_length(outward);
    if (depth_m2_behind(walls_m, edge, some_m) >= shortest.depth_m * edge_m) continue;
    const double depth_m2 = depth_m2_behind(walls_m, edge, other_m);
    if (depth_m2 < shortest.depth_m * edge_m) shortest = {outward / edge_m, depth_m2 / edge_m};
  }
  return shortest;
}

// The foremost corners of an outline in a direction: how far they reach, and their span across it.
struct SupportSpan {
  double ahead_m = -Box::endless;
  double from_m = Box::endless;
  double to_m = -Box::endless;
};

SupportSpan support_span(std::span<const Vec3> outline_m, Vec3 ahead, Vec3 across,
                         double thickness_m) {
  SupportSpan front;
  for (const Vec3 corner_m : outline_m) {
    front.ahead_m = std::max(front.ahead_m, dot(corner_m, ahead));
  }
  for (const Vec3 corner_m : outline_m) {
    if (dot(corner_m, ahead) < front.ahead_m - thickness_m) continue;
    front.from_m = std::min(front.from_m, dot(corner_m, across));
    front.to_m = std::max(front.to_m, dot(corner_m, across));
  }
  return front;
}

}  // namespace

// Takes the farthest point in each of several directions. The directions are spread evenly around
// the shape after scaling it to be as wide as it is long.
Outline outline_of(std::span<const Vec3> points_m) {
  if (points_m.empty()) return {};
  const Vec3 size_m = bounds_of(points_m).padded(grid_m).size_m();
  Outline outline;
  for (int i = 0; i < corners_max; ++i) {
    const math::SinCos bearing = math::sin_cos(radians(360) * i / corners_max);
    const Vec3 outward{bearing.sin / size_m.x, 0, bearing.cos / size_m.z};
    const Vec3 farthest_m =
        std::ranges::max(points_m, {}, [&](Vec3 point_m) { return dot(point_m, outward); });
    const Vec3 corner_m{farthest_m.x, 0, farthest_m.z};
    if (std::ranges::count(outline, corner_m) == 0) outline.push_back(corner_m);
  }
  return outline.size() > 1 ? outline : Outline{};
}

Outline outline_of(const ExactMesh& mesh) {
  std::vector<Vec3> points_m;
  points_m.reserve(3 * mesh.size());
  for (std::size_t i = 0; i < mesh.size(); ++i) {
    for (const Vec3 corner_m : mesh.triangle(i).corners_m) points_m.push_back(corner_m);
  }
  return outline_of(points_m);
}

std::optional<OutlineOverlap> find_overlap(std::span<const Vec3> first_m,
                                           std::span<const Vec3> second_m) {
  if (has_separating_edge(second_m, first_m) || has_separating_edge(first_m, second_m))
    return std::nullopt;
  std::optional<OutlineOverlap> overlap = least_separation(second_m, first_m);
  const OutlineOverlap other_way = least_separation(first_m, second_m);
  if (other_way.depth_m < overlap->depth_m) overlap = {-other_way.normal, other_way.depth_m};

  const Vec3 across = cross({0, 1, 0}, overlap->normal);
  const double thickness_m = overlap->depth_m + grid_m;
  const SupportSpan first = support_span(first_m, -overlap->normal, across, thickness_m);
  const SupportSpan second = support_span(second_m, overlap->normal, across, thickness_m);
  overlap->point_m =
      overlap->normal * ((second.ahead_m - first.ahead_m) / 2) +
      across * ((std::max(first.from_m, second.from_m) + std::min(first.to_m, second.to_m)) / 2);
  return overlap;
}

}  // namespace broadside
