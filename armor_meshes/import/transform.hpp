#pragma once

#include "ballistics/vec3.hpp"

namespace broadside {

// An affine transform, stored as the images of the three axes and the origin.
struct Transform {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};
  Vec3 origin;

  // Returns the rotation of a quaternion of any nonzero length. Dividing by that length last makes
  // quarter turns exact, however the file rounded their sines.
  static Transform turn(Vec3 imaginary, double real) {
    const double norm = dot(imaginary, imaginary) + real * real;
    const auto turned = [&](Vec3 axis) {
      const Vec3 across = cross(imaginary, axis);
      return axis + (across * real + cross(imaginary, across)) * 2 / norm;
    };
    return {turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1})};
  }

  Vec3 of_vector(Vec3 vector) const { return x * vector.x + y * vector.y + z * vector.z; }
  Vec3 of_point(Vec3 point) const { return of_vector(point) + origin; }

  // Returns the transform that applies `inner` first, and then this one.
  Transform after(const Transform& inner) const {
    return {of_vector(inner.x), of_vector(inner.y), of_vector(inner.z), of_point(inner.origin)};
  }

  bool mirrors() const { return dot(x, cross(y, z)) < 0; }
};

}  // namespace broadside
