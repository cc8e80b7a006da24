#pragma once

#include <algorithm>
#include <cmath>

#include "ballistics/math.hpp"
#include "ballistics/vec3.hpp"

// Directions on the sea. A heading is a yaw: 0 is along +Z, and it grows to port, toward +X.
namespace broadside::bots {

inline double heading_deg(Vec3 along) { return degrees(math::atan2(along.x, along.z)); }

inline Vec3 unit(double yaw_deg) {
  const auto [sin, cos] = math::sin_cos(radians(yaw_deg));
  return {sin, 0, cos};
}

// Wraps an angle to the range -180 to 180.
inline double wrapped_deg(double angle_deg) { return angle_deg - 360 * std::rint(angle_deg / 360); }

// Returns how near a straight motion from an offset comes to the origin.
inline double closest_approach_m(Vec3 offset_m, Vec3 motion_m) {
  const double square_m2 = dot(motion_m, motion_m);
  const double share = square_m2 > 0 ? -dot(offset_m, motion_m) / square_m2 : 0;
  return level_length(offset_m + motion_m * std::clamp(share, 0.0, 1.0));
}

}  // namespace broadside::bots
