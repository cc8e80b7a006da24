#pragma once

#include <algorithm>

#include "armor_meshes/checks/topology.hpp"
#include "armor_meshes/exact_mesh.hpp"

namespace broadside {

// If the closest point is an end, it is returned without rounding.
inline Vec3 closest_point_m(const Segment& segment, Vec3 point_m) {
  const Vec3 run_m = segment.to_m - segment.from_m;
  const double along_m2 = dot(point_m - segment.from_m, run_m);
  if (along_m2 <= 0) return segment.from_m;
  if (along_m2 >= dot(run_m, run_m)) return segment.to_m;
  return segment.from_m + run_m * (along_m2 / dot(run_m, run_m));
}

inline double distance_to_m(const Segment& segment, Vec3 point_m) {
  return length(closest_point_m(segment, point_m) - point_m);
}

inline double distance_to_m(const Triangle& triangle, Vec3 point_m) {
  const Vec3 normal = normal_of(triangle);
  double nearest_m = Box::endless;
  bool is_over_face = true;
  for (int i = 0; i < 3; ++i) {
    const Segment side{triangle.corners_m[i], triangle.corners_m[(i + 1) % 3]};
    is_over_face &= dot(cross(side.to_m - side.from_m, point_m - side.from_m), normal) > 0;
    nearest_m = std::min(nearest_m, distance_to_m(side, point_m));
  }
  return is_over_face ? std::abs(dot(point_m - triangle.corners_m[0], normal)) : nearest_m;
}

inline Vec3 closest_point_m(const Triangle& triangle, Vec3 point_m) {
  const Vec3 normal = normal_of(triangle);
  Vec3 nearest_m = triangle.corners_m[0];
  bool is_over_face = true;
  for (int i = 0; i < 3; ++i) {
    const Segment side{triangle.corners_m[i], triangle.corners_m[(i + 1) % 3]};
    is_over_face &= dot(cross(side.to_m - side.from_m, point_m - side.from_m), normal) > 0;
    const Vec3 on_side_m = closest_point_m(side, point_m);
    if (length(on_side_m - point_m) < length(nearest_m - point_m)) nearest_m = on_side_m;
  }
  return is_over_face ? point_m - normal * dot(point_m - nearest_m, normal) : nearest_m;
}

// The point of a segment that is nearest to the line through `origin_m` along a unit vector.
inline Vec3 closest_to_line_m(const Segment& segment, Vec3 origin_m, Vec3 heading) {
  const auto across = [&](Vec3 v) { return v - heading * dot(v, heading); };
  const Vec3 run_m = across(segment.to_m - segment.from_m);
  const double along_m2 = dot(across(origin_m - segment.from_m), run_m);
  if (along_m2 <= 0) return segment.from_m;
  if (along_m2 >= dot(run_m, run_m)) return segment.to_m;
  return mix(segment.from_m, segment.to_m, along_m2 / dot(run_m, run_m));
}

}  // namespace broadside
