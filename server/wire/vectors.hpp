#pragma once

#include "ballistics/vec3.hpp"
#include "proto/messages.hpp"

namespace broadside {

inline void write(Vec3 vector, v1::Vec3* out) {
  out->set_x(vector.x);
  out->set_y(vector.y);
  out->set_z(vector.z);
}

inline Vec3 from_wire(const v1::Vec3& vector) { return {vector.x(), vector.y(), vector.z()}; }

}  // namespace broadside
