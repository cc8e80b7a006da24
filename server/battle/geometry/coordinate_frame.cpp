#include "server/battle/geometry/coordinate_frame.hpp"

#include "ballistics/math.hpp"

namespace broadside {

CoordinateFrame::CoordinateFrame(const Pose& pose) : origin_m_(pose.position_m) {
  const math::SinCos yaw = math::sin_cos(pose.yaw_rad);
  const math::SinCos pitch = math::sin_cos(pose.pitch_rad);
  const math::SinCos roll = math::sin_cos(pose.roll_rad);
  const Vec3 level_port{yaw.cos, 0, -yaw.sin};
  const Vec3 unrolled_up{yaw.sin * pitch.sin, pitch.cos, yaw.cos * pitch.sin};
  port_ = level_port * roll.cos + unrolled_up * roll.sin;
  up_ = unrolled_up * roll.cos - level_port * roll.sin;
  bow_ = {yaw.sin * pitch.cos, -pitch.sin, yaw.cos * pitch.cos};
}

CoordinateFrame CoordinateFrame::turned(Vec3 pivot_m, double turn_rad) const {
  if (turn_rad == 0) return *this;
  const math::SinCos turn = math::sin_cos(turn_rad);
  CoordinateFrame frame = *this;
  frame.port_ = port_ * turn.cos - bow_ * turn.sin;
  frame.bow_ = port_ * turn.sin + bow_ * turn.cos;
  frame.origin_m_ = world_from_ship(pivot_m) - frame.turn_to_world(pivot_m);
  return frame;
}

}  // namespace broadside
