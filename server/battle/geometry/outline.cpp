#include "server/battle/geometry/outline.hpp"

#include "ballistics/math.hpp"

namespace broadside {
namespace {

constexpr int corners_max = 32;

// Finds the edge of `walls_m` through which the shortest move takes `other_m` outside. Returns
// nothing if it is already outside.
std::optional<OutlineOverlap> least_separation(std::span<const Vec3> walls_m,
                                               std::span<const Vec3> other_m) {
  OutlineOverlap shortest{.depth_m = Box::endless};
  Vec3 from_m = walls_m.back();
  for (const Vec3 to_m : walls_m) {
    const Vec3 outward{from_m.z - to_m.z, 0, to_m.x - from_m.x};  // Has the edge's length.
    double depth_m2 = 0;
    for (const Vec3 corner_m : other_m) {
      depth_m2 =
          std::max(depth_m2, outward.x * (to_m.x - corner_m.x) + outward.z * (to_m.z - corner_m.z));
    }
    if (depth_m2 == 0) return std::nullopt;
    const double edge_m = level_length(outward);
    if (depth_m2 < shortest.depth_m * edge_m) shortest = {outward / edge_m, depth_m2 / edge_m};
    from_m = to_m;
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
  std::optional<OutlineOverlap> overlap = least_separation(second_m, first_m);
  if (!overlap) return std::nullopt;
  const std::optional<OutlineOverlap> other_way = least_separation(first_m, second_m);
  if (!other_way) return std::nullopt;
  if (other_way->depth_m < overlap->depth_m) overlap = {-other_way->normal, other_way->depth_m};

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
