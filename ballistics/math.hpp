#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace broadside {

constexpr double radians(double angle_deg) { return angle_deg * (std::numbers::pi / 180); }
constexpr double degrees(double angle_rad) { return angle_rad * (180 / std::numbers::pi); }

// The same direction as `angle_rad`, within half a turn of `near_rad`.
inline double nearest_turn_rad(double angle_rad, double near_rad) {
  const double apart_rad = near_rad - angle_rad;
  if (std::abs(apart_rad) < 3) return angle_rad + std::copysign(0.0, apart_rad);
  return angle_rad + radians(360) * std::round(apart_rad / radians(360));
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

// These give the same bits as one call for each number. With AVX, four cost as much as one.
void sin_cos(std::span<const double> angles_rad, std::span<SinCos> results);
void atan2(std::span<const double> ys, std::span<const double> xs, std::span<double> results);

}  // namespace math
}  // namespace broadside
