#pragma once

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

}  // namespace broadside::bots
