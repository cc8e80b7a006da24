#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace broadside {

constexpr double radians(double angle_deg) { return angle_deg * (std::numbers::pi / 180); }
constexpr double degrees(double angle_rad) { return angle_rad * (180 / std::numbers::pi); }

// The same direction as `angle_rad`, within half a turn of `near_rad`.
inline double nearest_turn_rad(double angle_rad, double near_rad) {
  return angle_rad + radians(360) * std::round((near_rad - angle_rad) / radians(360));
}

constexpr double approach(double value, double goal, double change_max) {
  return std::clamp(goal, value - change_max, value + change_max);
}

// Simulation code uses these functions instead of libm's, whose last bits depend on the CPU. IEEE
// 754 defines square roots and basic arithmetic exactly, so those need no replacement.
namespace math {

struct SinCos {
  double sin;
  double cos;
};

SinCos sin_cos(double angle_rad);
double cos(double angle_rad);
double atan2(double y, double x);
double exp(double x);
double expm1(double x);
double log(double x);
double log1p(double x);
double pow(double base, double exponent);

}  // namespace math
}  // namespace broadside
