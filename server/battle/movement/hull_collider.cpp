#include "server/battle/movement/hull_collider.hpp"

#include <array>

namespace broadside {
namespace {

// These minimums are for a target that is a single sheet, which has no width and no mass.
constexpr double step_min_m = 0.25;
constexpr double mass_min_t = 1e-3;

}  // namespace

HullCollider::HullCollider(Ship& ship, const ShipClass& ship_class, const Pose& start)
    : ship_(&ship),
      shape_m_(&ship_class.outline),
      shape_bounds_(bounds_of(*shape_m_)),
      keel_m_(ship_class.armor.bounds().min_m.y),
      top_m_(ship_class.armor.bounds().max_m.y),
      mass_t_(std::max(mass_min_t, broadside::mass_t(ship_class))),
      inverse_mass_per_t_(ship.drift ? 0 : 1 / mass_t_),
      travel_m_(ship.pose.position_m - start.position_m),
      turn_rad_(ship.pose.yaw_rad - start.yaw_rad),
      position_m_(start.position_m),
      yaw_rad_(start.yaw_rad),
      velocity_mps_(ship.velocity_mps) {
  const Vec3 size_m = shape_bounds_.size_m();
  gyration_m2_ = dot(size_m, size_m) / 12;  // The hull is treated as a uniform slab.
  step_max_m_ = std::max(step_min_m, std::min(size_m.x, size_m.z) / 5);
}

double HullCollider::travel_max_m() const {
  return level_length(travel_m_) + std::abs(turn_rad_) * radius_m(shape_bounds_);
}

double HullCollider::inverse_mass_per_t(Vec3 point_m, Vec3 normal) const {
  const double arm_m = cross(point_m - position_m_, normal).y;
  return inverse_mass_per_t_ * (1 + arm_m * arm_m / gyration_m2_);
}

void HullCollider::advance(double share_of_tick) {
  position_m_ = position_m_ + travel_m_ * share_of_tick;
  yaw_rad_ += turn_rad_ * share_of_tick;
  place();
}

void HullCollider::apply_impulse(Vec3 impulse_t_mps) {
  velocity_mps_ = velocity_mps_ + impulse_t_mps * inverse_mass_per_t_;
}

void HullCollider::apply_correction(Vec3 point_m, Vec3 correction_t_m) {
  if (inverse_mass_per_t_ == 0) return;
  was_touched_ = true;
  yaw_rad_ += cross(point_m - position_m_, correction_t_m).y * inverse_mass_per_t_ / gyration_m2_;
  position_m_ = position_m_ + correction_t_m * inverse_mass_per_t_;
  place();
}

void HullCollider::finish() const {
  if (!was_touched_) return;
  ship_->pose.position_m = position_m_;
  ship_->pose.yaw_rad = yaw_rad_;
  const Vec3 own_mps = CoordinateFrame({.yaw_rad = yaw_rad_}).turn_to_ship(velocity_mps_);
  ship_->speed_mps = own_mps.z;
  ship_->sway_mps = own_mps.x;
}

void HullCollider::place() {
  frame_ = CoordinateFrame({{position_m_.x, 0, position_m_.z}, yaw_rad_});
  outline_m_.clear();
}

const Outline& HullCollider::outline_m() {
  if (outline_m_.empty()) {
    for (const Vec3 corner_m : *shape_m_) outline_m_.push_back(frame_.world_from_ship(corner_m));
  }
  return outline_m_;
}

// A director's aircraft or submarine can pass over or under another ship.
bool HullCollider::is_level_with(const HullCollider& other) const {
  return position_m_.y + keel_m_ <= other.position_m_.y + other.top_m_ &&
         other.position_m_.y + other.keel_m_ <= position_m_.y + top_m_;
}

bool HullCollider::box_reaches(const HullCollider& other) const {
  Box there;
  for (const double x_m : {shape_bounds_.min_m.x, shape_bounds_.max_m.x}) {
    for (const double z_m : {shape_bounds_.min_m.z, shape_bounds_.max_m.z}) {
      there.add(other.frame_.ship_from_world(frame_.world_from_ship({x_m, 0, z_m})));
    }
  }
  return there.overlaps(other.shape_bounds_);
}

std::optional<OutlineOverlap> HullCollider::overlap_with(HullCollider& other) {
  if (!is_level_with(other) || !box_reaches(other) || !other.box_reaches(*this))
    return std::nullopt;
  return find_overlap(outline_m(), other.outline_m());
}

std::optional<OutlineOverlap> HullCollider::overlap_with(const Segment& shore) {
  const Segment in_ship{frame_.ship_from_world(shore.from_m), frame_.ship_from_world(shore.to_m)};
  if (!shape_bounds_.clip(in_ship)) return std::nullopt;
  return find_overlap(outline_m(), std::array{shore.from_m, shore.to_m});
}

}  // namespace broadside
