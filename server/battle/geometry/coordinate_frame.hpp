#pragma once

#include "ballistics/math.hpp"
#include "ballistics/vec3.hpp"

namespace broadside {

// A pose as a transform between the ship's frame and the world's.
class CoordinateFrame {
 public:
  CoordinateFrame() = default;
  explicit CoordinateFrame(const Pose& pose);

  Vec3 origin_m() const { return origin_m_; }
  Vec3 up() const { return up_; }
  Vec3 bow() const { return bow_; }

  // Returns the frame of a part that has turned about the ship's vertical axis through a pivot.
  CoordinateFrame turned(Vec3 pivot_m, double turn_rad) const {
    return turn_rad == 0 ? *this : turned(pivot_m, math::sin_cos(turn_rad));
  }
  CoordinateFrame turned(Vec3 pivot_m, math::SinCos turn) const;

  CoordinateFrame moved_to(Vec3 origin_m) const {
    CoordinateFrame frame = *this;
    frame.origin_m_ = origin_m;
    return frame;
  }

  Vec3 turn_to_world(Vec3 v) const { return port_ * v.x + up_ * v.y + bow_ * v.z; }
  Vec3 turn_to_ship(Vec3 v) const { return {dot(port_, v), dot(up_, v), dot(bow_, v)}; }
  Vec3 world_from_ship(Vec3 point_m) const { return origin_m_ + turn_to_world(point_m); }
  Vec3 ship_from_world(Vec3 point_m) const { return turn_to_ship(point_m - origin_m_); }

 private:
  Vec3 origin_m_;
  Vec3 port_{1, 0, 0};
  Vec3 up_{0, 1, 0};
  Vec3 bow_{0, 0, 1};
};

}  // namespace broadside
