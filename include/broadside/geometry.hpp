#pragma once

namespace broadside {

// A point or a vector. Frames are right-handed with +Y up and the sea at y = 0; in a ship's, +Z is
// the bow and +X is port.
struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  bool operator==(const Vec3&) const = default;
};

// A ship's position and orientation. It is rolled, then pitched, then yawed.
struct Pose {
  Vec3 position_m{};
  double yaw_rad = 0;    // About +Y: at a right angle the bow points to +X. It is never wrapped.
  double pitch_rad = 0;  // About +X: the bow goes down.
  double roll_rad = 0;   // About +Z: the port side goes up.

  bool operator==(const Pose&) const = default;
};

}  // namespace broadside
