#include "armor_meshes/import/fbx_pose.hpp"

#include <array>
#include <string_view>

#include "ballistics/math.hpp"

namespace broadside {
namespace {

constexpr std::array<std::string_view, FbxPose::order_count> orders{"xyz", "xzy", "yzx",
                                                                    "yxz", "zxy", "zyx"};

Transform translation_by(Vec3 offset) { return {.origin = offset}; }

Transform scaling_by(Vec3 scale) { return {{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}}; }

Transform rotation_about(char axis, Vec3 angles_deg) {
  const double angle_deg = axis == 'x' ? angles_deg.x : axis == 'y' ? angles_deg.y : angles_deg.z;
  const auto [sin, cos] = math::sin_cos(radians(angle_deg));
  if (axis == 'x') return {{1, 0, 0}, {0, cos, sin}, {0, -sin, cos}};
  if (axis == 'y') return {{cos, 0, -sin}, {0, 1, 0}, {sin, 0, cos}};
  return {{cos, sin, 0}, {-sin, cos, 0}, {0, 0, 1}};
}

Transform rotation_by(Vec3 angles_deg, std::string_view order = "xyz") {
  Transform rotation;
  for (const char axis : order) rotation = rotation_about(axis, angles_deg).after(rotation);
  return rotation;
}

Transform about_pivot(Vec3 pivot, const Transform& transform) {
  return translation_by(pivot).after(transform).after(translation_by(-pivot));
}

}  // namespace

Transform FbxPose::parent_from_node() const {
  // The post-rotation applies inverted.
  const Transform rotation = has_rotation_space()
                                 ? rotation_by(pre_rotation_deg)
                                       .after(rotation_by(rotation_deg, orders.at(rotation_order)))
                                       .after(rotation_by(-post_rotation_deg, "zyx"))
                                 : rotation_by(rotation_deg);
  return translation_by(translation + rotation_offset)
      .after(about_pivot(rotation_pivot, rotation))
      .after(translation_by(scaling_offset))
      .after(about_pivot(scaling_pivot, scaling_by(scale)));
}

Transform FbxPose::node_from_mesh() const {
  return translation_by(geometric_translation)
      .after(rotation_by(geometric_rotation_deg))
      .after(scaling_by(geometric_scale));
}

}  // namespace broadside
