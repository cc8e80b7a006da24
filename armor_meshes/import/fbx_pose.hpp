#pragma once

#include "armor_meshes/import/transform.hpp"

namespace broadside {

// The properties that place an FBX node. Rotations are Euler angles about X, Y and Z.
struct FbxPose {
  static constexpr int order_count = 6;

  Vec3 translation;
  Vec3 rotation_deg;
  Vec3 scale{1, 1, 1};
  Vec3 pre_rotation_deg;
  Vec3 post_rotation_deg;
  Vec3 rotation_offset;
  Vec3 rotation_pivot;
  Vec3 scaling_offset;
  Vec3 scaling_pivot;
  int rotation_order = 0;  // XYZ, XZY, YZX, YXZ, ZXY or ZYX. The first axis turns first.
  bool is_rotation_active = true;
  bool is_for_limits_only = false;

  // These move the node's own mesh, and not its children.
  Vec3 geometric_translation;
  Vec3 geometric_rotation_deg;
  Vec3 geometric_scale{1, 1, 1};

  // Whether the rotation order, the pre-rotation and the post-rotation apply.
  bool has_rotation_space() const { return is_rotation_active && !is_for_limits_only; }

  Transform parent_from_node() const;
  Transform node_from_mesh() const;
};

}  // namespace broadside
