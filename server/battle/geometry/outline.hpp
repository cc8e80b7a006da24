#pragma once

#include <optional>
#include <span>
#include <vector>

#include "armor_meshes/exact_mesh.hpp"

// Shapes as seen from above. Their points have y = 0.
namespace broadside {

// The corners of a convex polygon, each edge of which has the inside to its left as one walks it
// with +Y up: ahead along the starboard side, and aft along the port side. Two corners are a line.
using Outline = std::vector<Vec3>;

// A polygon of at most 32 of these points, which is close to their convex hull.
Outline outline_of(std::span<const Vec3> points_m);
Outline outline_of(const ExactMesh& mesh);

inline Box bounds_of(std::span<const Vec3> points_m) {
  Box bounds;
  for (const Vec3 point_m : points_m) bounds.add(point_m);
  return bounds;
}

// The least move that parts two outlines.
struct OutlineOverlap {
  Vec3 normal;  // The way that the first must go.
  double depth_m = 0;
  Vec3 point_m;  // The middle of where they touch.
};

std::optional<OutlineOverlap> find_overlap(std::span<const Vec3> first_m,
                                           std::span<const Vec3> second_m);

}  // namespace broadside
