#include "server/battle/geometry/coordinate_frame.hpp"

#include <array>

namespace broadside {

CoordinateFrame::CoordinateFrame(const Pose& pose) : origin_m_(pose.position_m) {
  std::array<math::SinCos, 3> angles{};
  math::sin_cos(std::array{pose.yaw_rad, pose.pitch_rad, pose.roll_rad}, angles);
  const auto [yaw, pitch, roll] = angles;
  const Vec3 level_port{yaw.cos, 0, -yaw.sin};
  const Vec3 unrolled_up{yaw.sin * pitch.sin, pitch.cos, yaw.cos * pitch.sin};
  port_ = level_port * roll.cos + unrolled_up * roll.sin;
  up_ = unrolled_up * roll.cos - level_port * roll.sin;
  bow_ = {yaw.sin * pitch.cos, -pitch.sin, yaw.cos * pitch.cos};
}

CoordinateFrame CoordinateFrame::turned(Vec3 pivot_m, math::SinCos turn) const {
  CoordinateFrame frame = *this;
  frame.port_ = port_ * turn.cos - bow_ * turn.sin;
  frame.bow_ = port_ * turn.sin + bow_ * turn.cos;
  frame.origin_m_ = world_from_ship(pivot_m) - frame.turn_to_world(pivot_m);
  return frame;
}

}  // namespace broadside
