#pragma once

#include <optional>
#include <span>
#include <vector>

#include "armor_meshes/exact_mesh.hpp"

// Shapes as seen from above. Their points have y = 0.
namespace broadside {

// The corners of a convex polygon, in counterclockwise order seen from +Y: forward along the
// starboard side, and aft along the port side. Two corners make a line segment.
using Outline = std::vector<Vec3>;

// Returns a polygon of at most 32 of these points that approximates their convex hull.
Outline outline_of(std::span<const Vec3> points_m);
Outline outline_of(const ExactMesh& mesh);

inline Box bounds_of(std::span<const Vec3> points_m) {
  Box bounds;
  for (const Vec3 point_m : points_m) bounds.add(point_m);
  return bounds;
}

// The smallest move that separates two outlines.
struct OutlineOverlap {
  Vec3 normal;  // The direction in which the first must move.
  double depth_m = 0;
  Vec3 point_m;  // The center of the contact.
};

std::optional<OutlineOverlap> find_overlap(std::span<const Vec3> first_m,
                                           std::span<const Vec3> second_m);

}  // namespace broadside
