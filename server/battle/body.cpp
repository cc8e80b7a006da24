#include "server/battle/body.hpp"

#include <algorithm>

namespace broadside {
namespace {

double radius_m(const ExactMesh& armor) {
  if (armor.size() == 0) return 0;
  const auto [low, high] = armor.bounds();
  return length({std::max(-low.x, high.x), std::max(-low.y, high.y), std::max(-low.z, high.z)});
}

}  // namespace

Body::Body(ShipId ship_id, const ShipClass& ship_class, const Pose& before, const Pose& after,
           double start_s, double end_s)
    : ship_id_(ship_id),
      ship_class_(&ship_class),
      before_(before),
      after_(after),
      start_s_(start_s),
      end_s_(end_s),
      start_frame_(before),
      end_frame_(after),
      radius_m_(radius_m(ship_class.armor)) {}

Pose Body::pose_at(double time_s) const {
  const double share = (time_s - start_s_) / (end_s_ - start_s_);
  const auto angle_rad = [&](double Pose::*angle) {
    return before_.*angle + (after_.*angle - before_.*angle) * share;
  };
  return {mix(before_.position_m, after_.position_m, share), angle_rad(&Pose::yaw_rad),
          angle_rad(&Pose::pitch_rad), angle_rad(&Pose::roll_rad)};
}

Frame Body::frame_at(double time_s) const {
  if (time_s <= start_s_) return start_frame_;
  if (time_s >= end_s_) return end_frame_;
  return Frame(pose_at(time_s));
}

Vec3 Body::velocity_mps(const Waypoint& at) const {
  const Frame frame = frame_at(at.time_s);
  const Vec3 yaw_axis{0, 1, 0};
  const Vec3 pitch_axis = direction(cross(yaw_axis, frame.bow()));
  const Vec3 turn_rad = yaw_axis * (after_.yaw_rad - before_.yaw_rad) +
                        pitch_axis * (after_.pitch_rad - before_.pitch_rad) +
                        frame.bow() * (after_.roll_rad - before_.roll_rad);
  const Vec3 travel_m =
      after_.position_m - before_.position_m + cross(turn_rad, at.point_m - frame.origin_m());
  return travel_m / (end_s_ - start_s_);
}

double Body::turn_max_rad_per_s() const {
  return (std::abs(after_.yaw_rad - before_.yaw_rad) +
          std::abs(after_.pitch_rad - before_.pitch_rad) +
          std::abs(after_.roll_rad - before_.roll_rad)) /
         (end_s_ - start_s_);
}

double Body::speed_max_mps() const {
  return length(after_.position_m - before_.position_m) / (end_s_ - start_s_) +
         turn_max_rad_per_s() * radius_m_;
}

std::optional<Segment> Body::path_in_ship(const Waypoint& from, const Waypoint& to) const {
  // Twice the plain reach, since in a frame that turns a segment cuts the corner.
  const double reach_m = 2 * (radius_m_ + length(to.point_m - from.point_m) +
                              length(after_.position_m - before_.position_m)) +
                         1;
  if (length(from.point_m - before_.position_m) > reach_m) return std::nullopt;
  return Segment{frame_at(from.time_s).ship_from_world(from.point_m),
                 frame_at(to.time_s).ship_from_world(to.point_m)};
}

std::optional<std::uint32_t> Body::compartment_at(const Waypoint& at) const {
  const std::vector<Compartment>& compartments = ship_class_->compartments;
  if (compartments.empty()) return std::nullopt;
  const Vec3 point_m = frame_at(at.time_s).ship_from_world(at.point_m);
  std::optional<std::uint32_t> smallest;
  for (std::uint32_t i = 0; i < compartments.size(); ++i) {
    const Compartment& compartment = compartments[i];
    if (!compartment.box.holds(point_m)) continue;
    if (smallest && compartments[*smallest].volume_m3 <= compartment.volume_m3) continue;
    if (!compartment.mesh || compartment.mesh->encloses(point_m)) smallest = i;
  }
  return smallest;
}

}  // namespace broadside
