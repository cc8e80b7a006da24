#include "server/battle/shells/armor_collider.hpp"

#include <algorithm>

namespace broadside {

ArmorCollider::ArmorCollider(ShipId ship_id, const ShipClass& ship_class, const Pose& before,
                             const Pose& after, double start_s, double end_s,
                             std::span<const TurretState> turrets)
    : ship_id_(ship_id),
      ship_class_(&ship_class),
      bounds_(&ship_class.bounds()),
      after_(before),
      end_frame_(before) {
  move(before, after, start_s, end_s);
  set_turret_states(turrets);
}

void ArmorCollider::move(const Pose& before, const Pose& after, double start_s, double end_s) {
  is_at_rest_ = after == before;
  start_frame_ =
      before == after_ ? end_frame_.moved_to(before.position_m) : CoordinateFrame(before);
  end_frame_ = is_at_rest_ ? start_frame_.moved_to(after.position_m) : CoordinateFrame(after);
  reach_m_ = length(after.position_m - before.position_m) + bounds_->radius_m + slack_m;
  frames_.clear();
  holders_.clear();
  before_ = before;
  after_ = after;
  start_s_ = start_s;
  end_s_ = end_s;
}

void ArmorCollider::set_turret_states(std::span<const TurretState> turrets) {
  turrets_ = turrets;
  holders_.clear();
  swing_max_rad_ = swing_max_m_ = 0;
  for (std::uint32_t turret = 0; turret < turrets.size(); ++turret) {
    const double turn_rad = std::abs(swing_rad(turret));
    swing_max_rad_ = std::max(swing_max_rad_, turn_rad);
    swing_max_m_ = std::max(swing_max_m_, turn_rad * bounds_->turret_radii_m[turret]);
  }
}

Pose ArmorCollider::pose_at(double time_s) const {
  const double share = (time_s - start_s_) / (end_s_ - start_s_);
  const auto angle_rad = [&](double Pose::*angle) {
    return before_.*angle + (after_.*angle - before_.*angle) * share;
  };
  return {mix(before_.position_m, after_.position_m, share), angle_rad(&Pose::yaw_rad),
          angle_rad(&Pose::pitch_rad), angle_rad(&Pose::roll_rad)};
}

double ArmorCollider::swing_rad(std::uint32_t turret) const {
  return turrets_.empty() ? 0 : turrets_[turret].turn_rad - turrets_[turret].last_turn_rad;
}

double ArmorCollider::turn_at_rad(std::uint32_t turret, double time_s) const {
  if (turrets_.empty()) return 0;
  if (time_s >= end_s_) return turrets_[turret].turn_rad;
  const double share = std::max(0.0, (time_s - start_s_) / (end_s_ - start_s_));
  return turrets_[turret].last_turn_rad + swing_rad(turret) * share;
}

const CoordinateFrame& ArmorCollider::hull_frame_at(double time_s) const {
  if (time_s <= start_s_) return start_frame_;
  if (time_s >= end_s_ || is_at_rest_) return end_frame_;
  return frames_.get(time_s, [this](double at_s) {
    const Pose pose = pose_at(at_s);
    return hull_turn_rad() == 0 ? end_frame_.moved_to(pose.position_m) : CoordinateFrame(pose);
  });
}

CoordinateFrame ArmorCollider::turned(const CoordinateFrame& frame, std::uint32_t turret,
                                      double time_s) const {
  const double turn_rad = turn_at_rad(turret, time_s);
  if (turn_rad == 0) return frame;
  return frame.turned(
      ship_class_->turrets[turret].pivot_m,
      turns_.get(turn_rad, [](double angle_rad) { return math::sin_cos(angle_rad); }));
}

CoordinateFrame ArmorCollider::frame_at(double time_s, ArmorPart part) const {
  return part ? turned(hull_frame_at(time_s), *part, time_s) : hull_frame_at(time_s);
}

Vec3 ArmorCollider::velocity_mps(const Waypoint& at, ArmorPart part) const {
  const CoordinateFrame frame = frame_at(at.time_s);
  const Vec3 yaw_axis{0, 1, 0};
  const Vec3 pitch_axis = direction(cross(yaw_axis, frame.bow()));
  const Vec3 turn_rad = yaw_axis * (after_.yaw_rad - before_.yaw_rad) +
                        pitch_axis * (after_.pitch_rad - before_.pitch_rad) +
                        frame.bow() * (after_.roll_rad - before_.roll_rad);
  Vec3 travel_m =
      after_.position_m - before_.position_m + cross(turn_rad, at.point_m - frame.origin_m());
  if (part) {
    const Vec3 arm_m = at.point_m - frame.world_from_ship(ship_class_->turrets[*part].pivot_m);
    travel_m = travel_m + cross(frame.up() * swing_rad(*part), arm_m);
  }
  return travel_m / (end_s_ - start_s_);
}

double ArmorCollider::hull_turn_rad() const {
  return std::abs(after_.yaw_rad - before_.yaw_rad) +
         std::abs(after_.pitch_rad - before_.pitch_rad) +
         std::abs(after_.roll_rad - before_.roll_rad);
}

double ArmorCollider::turn_max_rad_per_s() const {
  return (hull_turn_rad() + swing_max_rad_) / (end_s_ - start_s_);
}

double ArmorCollider::speed_max_mps() const {
  return (length(after_.position_m - before_.position_m) +
          hull_turn_rad() * bounds_->armor_radius_m + swing_max_m_) /
         (end_s_ - start_s_);
}

Segment ArmorCollider::path_in_ship(const Waypoint& from, const Waypoint& to) const {
  Segment path;  // Filled in place, since copying a point that was just computed stalls the CPU.
  path.from_m = hull_frame_at(from.time_s).ship_from_world(from.point_m);
  path.to_m = hull_frame_at(to.time_s).ship_from_world(to.point_m);
  return path;
}

Segment ArmorCollider::path_in(ArmorPart part, const Segment& path_in_ship, double from_s,
                               double to_s) const {
  if (!part) return path_in_ship;
  const auto in_turret = [&](Vec3 point_m, double time_s) {
    if (turn_at_rad(*part, time_s) == 0) return point_m;
    return turned({}, *part, time_s).ship_from_world(point_m);
  };
  return {in_turret(path_in_ship.from_m, from_s), in_turret(path_in_ship.to_m, to_s)};
}

std::optional<std::uint32_t> ArmorCollider::compartment_at(const Waypoint& at) const {
  if (!is_within(0, at.point_m)) return std::nullopt;
  return holders_.get(at, [this](const Waypoint& point) { return find_compartment(point); });
}

std::optional<std::uint32_t> ArmorCollider::find_compartment(const Waypoint& at) const {
  const std::vector<Compartment>& compartments = ship_class_->compartments;
  const Vec3 in_ship_m = hull_frame_at(at.time_s).ship_from_world(at.point_m);
  std::optional<std::uint32_t> smallest;
  bounds_->compartment_set.for_each_overlapping({in_ship_m, in_ship_m}, [&](std::uint32_t i) {
    const Compartment& compartment = compartments[i];
    if (smallest && compartments[*smallest].volume_m3 <= compartment.volume_m3) return;
    if (in_ship_m.y < compartment.box.min_m.y || in_ship_m.y > compartment.box.max_m.y) return;
    const Vec3 point_m = compartment.turret
                             ? frame_at(at.time_s, compartment.turret).ship_from_world(at.point_m)
                             : in_ship_m;
    if (compartment.box.holds(point_m) &&
        (!compartment.mesh || compartment.mesh->encloses(point_m)))
      smallest = i;
  });
  return smallest;
}

}  // namespace broadside
