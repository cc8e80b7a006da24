#include "server/battle/shells/armor_collider.hpp"

#include <algorithm>

namespace broadside {

ArmorCollider::ArmorCollider(ShipId ship_id, const ShipClass& ship_class, const Pose& before,
                             const Pose& after, double start_s, double end_s,
                             std::span<const TurretState> turrets)
    : ship_id_(ship_id),
      ship_class_(&ship_class),
      after_(before),
      end_frame_(before),
      bounds_(ship_class.armor.bounds().padded(slack_m)) {
  swept_.reserve(ship_class.turrets.size());
  for (const Turret& turret : ship_class.turrets) {
    swept_.push_back(swept_bounds(turret).padded(slack_m));
    if (turret.armor.size() > 0) bounds_ = joined(bounds_, swept_.back());
  }
  radius_m_ = radius_m(bounds_);
  move(before, after, start_s, end_s);
  set_turret_states(turrets);
}

void ArmorCollider::move(const Pose& before, const Pose& after, double start_s, double end_s) {
  start_frame_ = before == after_ ? end_frame_ : CoordinateFrame(before);
  end_frame_ = CoordinateFrame(after);
  before_ = before;
  after_ = after;
  start_s_ = start_s;
  end_s_ = end_s;
}

void ArmorCollider::set_turret_states(std::span<const TurretState> turrets) {
  turrets_ = turrets;
  swing_max_rad_ = swing_max_m_ = 0;
  for (std::uint32_t turret = 0; turret < turrets.size(); ++turret) {
    const double turn_rad = std::abs(swing_rad(turret));
    if (turn_rad == 0 || armor(turret).size() == 0) continue;
    swing_max_rad_ = std::max(swing_max_rad_, turn_rad);
    swing_max_m_ = std::max(swing_max_m_, turn_rad * swept_[turret].size_m().x / 2);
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

CoordinateFrame ArmorCollider::frame_at(double time_s, ArmorPart part) const {
  if (part) {
    return frame_at(time_s).turned(ship_class_->turrets[*part].pivot_m, turn_at_rad(*part, time_s));
  }
  if (time_s <= start_s_) return start_frame_;
  if (time_s >= end_s_) return end_frame_;
  return CoordinateFrame(pose_at(time_s));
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
  return (length(after_.position_m - before_.position_m) + hull_turn_rad() * radius_m_ +
          swing_max_m_) /
         (end_s_ - start_s_);
}

bool ArmorCollider::is_within(double distance_m, Vec3 point_m) const {
  if (!reach_m_) {
    reach_m_ = radius_m_;
    for (const Compartment& compartment : ship_class_->compartments) {
      const ArmorPart part = compartment.turret;
      const double pivot_m = part ? length(ship_class_->turrets[*part].pivot_m) : 0;
      reach_m_ = std::max(*reach_m_, radius_m(compartment.box) + 2 * pivot_m);
    }
  }
  return length(point_m - before_.position_m) <=
         distance_m + length(after_.position_m - before_.position_m) + *reach_m_ + slack_m;
}

std::optional<Segment> ArmorCollider::path_in_ship(const Waypoint& from, const Waypoint& to) const {
  // The reach is doubled, since a segment cuts the corner in a rotating frame.
  const double reach_m = 2 * (radius_m_ + length(to.point_m - from.point_m) +
                              length(after_.position_m - before_.position_m)) +
                         1;
  if (length(from.point_m - before_.position_m) > reach_m) return std::nullopt;
  return Segment{frame_at(from.time_s).ship_from_world(from.point_m),
                 frame_at(to.time_s).ship_from_world(to.point_m)};
}

Segment ArmorCollider::path_in(ArmorPart part, const Segment& path_in_ship, double from_s,
                               double to_s) const {
  if (!part) return path_in_ship;
  const auto in_turret = [&](Vec3 point_m, double time_s) {
    const double turn_rad = turn_at_rad(*part, time_s);
    if (turn_rad == 0) return point_m;
    return CoordinateFrame()
        .turned(ship_class_->turrets[*part].pivot_m, turn_rad)
        .ship_from_world(point_m);
  };
  return {in_turret(path_in_ship.from_m, from_s), in_turret(path_in_ship.to_m, to_s)};
}

std::optional<std::uint32_t> ArmorCollider::compartment_at(const Waypoint& at) const {
  const std::vector<Compartment>& compartments = ship_class_->compartments;
  if (!is_within(0, at.point_m)) return std::nullopt;
  const Vec3 in_ship_m = frame_at(at.time_s).ship_from_world(at.point_m);
  std::optional<std::uint32_t> smallest;
  for (std::uint32_t i = 0; i < compartments.size(); ++i) {
    const Compartment& compartment = compartments[i];
    // A turret's rotation keeps heights unchanged, so this rules out most points before rotating.
    if (in_ship_m.y < compartment.box.min_m.y || in_ship_m.y > compartment.box.max_m.y) continue;
    const Vec3 point_m = compartment.turret
                             ? frame_at(at.time_s, compartment.turret).ship_from_world(at.point_m)
                             : in_ship_m;
    if (!compartment.box.holds(point_m)) continue;
    if (smallest && compartments[*smallest].volume_m3 <= compartment.volume_m3) continue;
    if (!compartment.mesh || compartment.mesh->encloses(point_m)) smallest = i;
  }
  return smallest;
}

}  // namespace broadside
