#pragma once

#include <cmath>

#include "broadside/geometry.hpp"

// This header is not installed. A program compiled with fused multiply-add could otherwise give the
// linker its own copy of these functions, with different results.
namespace broadside {

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, double k) { return {a.x * k, a.y * k, a.z * k}; }
constexpr Vec3 operator/(Vec3 a, double k) { return {a.x / k, a.y / k, a.z / k}; }

constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

constexpr Vec3 mix(Vec3 from, Vec3 to, double share) { return from + (to - from) * share; }

inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }

// The horizontal length.
inline double level_length(Vec3 a) { return std::sqrt(a.x * a.x + a.z * a.z); }

// The unit vector along `a`, or zero if `a` is zero.
inline Vec3 direction(Vec3 a) {
  const double size = length(a);
  return size > 0 ? a / size : Vec3{};
}

inline bool is_finite(Vec3 a) {
  return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

}  // namespace broadside
