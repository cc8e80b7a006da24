#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/recent_results.hpp"
#include "server/battle/catalog/ship_bounds.hpp"
#include "server/battle/state.hpp"

namespace broadside {

// A point of a shell's path, and when the shell is there.
struct Waypoint {
  double time_s = 0;
  Vec3 point_m;

  bool operator==(const Waypoint&) const = default;
};

inline double time_between(const Waypoint& from, const Waypoint& to, double share) {
  return std::min(to.time_s, from.time_s + (to.time_s - from.time_s) * share);
}

// A rigid part of a ship: a turret's index, or empty for the hull. A turret's frame is the ship's
// frame turned with the turret, so that its armor keeps the coordinates that it was modeled in.
using ArmorPart = std::optional<std::uint32_t>;

inline constexpr ArmorPart hull_part;

// A ship's shape for shell hits during one tick: armor and compartments that move uniformly from
// one pose to another. Each part has a frame at every moment, and its frame at the tick's end is
// exactly its first frame of the next tick.
class ArmorCollider {
 public:
  // The turrets' states must outlive it. Without them, its turrets are at rest.
  ArmorCollider(ShipId ship_id, const ShipClass& ship_class, const Pose& before, const Pose& after,
                double start_s, double end_s, std::span<const TurretState> turrets = {});

  // Calling both reuses the collider for another tick, which is cheaper than constructing one.
  void move(const Pose& before, const Pose& after, double start_s, double end_s);
  void set_turret_states(std::span<const TurretState> turrets);

  ShipId ship_id() const { return ship_id_; }
  const ShipClass& ship_class() const { return *ship_class_; }
  const Pose& before() const { return before_; }
  const Pose& after() const { return after_; }

  // Encloses all of its armor at any rotation of the turrets.
  const Box& bounds() const { return bounds_->armor; }

  const ExactMesh& armor(ArmorPart part) const {
    return part ? ship_class_->turrets[*part].armor : ship_class_->armor;
  }

  CoordinateFrame frame_at(double time_s, ArmorPart part = hull_part) const;

  // The velocity, in match time, of a point in the world that moves with a part.
  Vec3 velocity_mps(const Waypoint& at, ArmorPart part = hull_part) const;

  // Bounds on its motion: how fast it turns, and how fast any point of its armor moves.
  double turn_max_rad_per_s() const;
  double speed_max_mps() const;

  // False if all of its armor and compartments stay farther than this from a point in the world.
  bool is_within(double distance_m, Vec3 point_m) const {
    return is_origin_within(distance_m + reach_m_, point_m);
  }

  // False if no segment of this length from this point can meet its armor or compartments. The
  // reach is doubled, since a segment cuts the corner in a rotating frame.
  bool may_meet(double length_m, Vec3 from_m) const {
    return is_origin_within(2 * (length_m + reach_m_) + 1, from_m);
  }

  // Returns a path segment in the ship's frame, with each end transformed by the pose at its own
  // time.
  Segment path_in_ship(const Waypoint& from, const Waypoint& to) const;

  // Transforms a segment that runs between these times from the ship's frame to one part's.
  Segment path_in(ArmorPart part, const Segment& path_in_ship, double from_s, double to_s) const;

  // False if a segment in the ship's frame misses the bounds of all parts, or those of one turret.
  bool may_touch(const Segment& path_in_ship) const {
    return bounds_->armor.overlaps(reach_of(path_in_ship));
  }
  bool may_touch(const Segment& path_in_ship, std::uint32_t turret) const {
    return bounds_->turrets[turret].overlaps(reach_of(path_in_ship));
  }

  // Each visits, in ascending order, the indices of the parts that a segment may touch.
  void for_each_turret_near(const Segment& path_in_ship, const auto& visit) const {
    bounds_->turret_set.for_each_overlapping(reach_of(path_in_ship), visit);
  }
  void for_each_compartment_near(const Segment& path_in_ship, const auto& visit) const {
    bounds_->compartment_set.for_each_overlapping(
        bounds_of(path_in_ship).padded(corner_m(path_in_ship, bounds_->radius_m * swing_max_rad_)),
        visit);
  }

  // The index of the smallest compartment that holds a point in the world.
  std::optional<std::uint32_t> compartment_at(const Waypoint& at) const;

 private:
  bool is_origin_within(double distance_m, Vec3 point_m) const {
    const Vec3 offset_m = point_m - before_.position_m;
    return dot(offset_m, offset_m) <= distance_m * distance_m;
  }
  const CoordinateFrame& hull_frame_at(double time_s) const;
  std::optional<std::uint32_t> find_compartment(const Waypoint& at) const;
  CoordinateFrame turned(const CoordinateFrame& frame, std::uint32_t turret, double time_s) const;
  Pose pose_at(double time_s) const;
  double hull_turn_rad() const;
  double turn_at_rad(std::uint32_t turret, double time_s) const;
  double swing_rad(std::uint32_t turret) const;  // The turret's rotation over the whole tick.
  // In a turret's rotating frame, a segment cuts the corner by no more than this, if the rotation
  // moves no point of the turret by more than `swing_m`.
  double corner_m(const Segment& path_in_ship, double swing_m) const {
    if (swing_max_rad_ == 0) return 0;
    if (swing_max_rad_ > 0.5) return position_max_m;
    return 2 * (swing_max_rad_ * length(path_in_ship.to_m - path_in_ship.from_m) + swing_m);
  }
  Box reach_of(const Segment& path_in_ship) const {
    return bounds_of(path_in_ship).padded(corner_m(path_in_ship, swing_max_m_));
  }

  ShipId ship_id_;
  const ShipClass* ship_class_;
  const ShipBounds* bounds_;
  double reach_m_ = 0;  // All of it stays within this of its first position.
  Pose before_;
  Pose after_;
  bool is_at_rest_ = false;
  double start_s_ = 0;
  double end_s_ = 0;
  CoordinateFrame start_frame_;
  CoordinateFrame end_frame_;
  std::span<const TurretState> turrets_;
  double swing_max_rad_ = 0;  // The largest rotation of any turret in the tick.
  double swing_max_m_ = 0;    // The farthest that rotation moves any turret's armor.

  // A shell asks for the same few moments, angles and points many times.
  mutable RecentResults<double, CoordinateFrame, 4> frames_;
  mutable RecentResults<double, math::SinCos, 4> turns_;
  mutable RecentResults<Waypoint, std::optional<std::uint32_t>, 2> holders_;
};

}  // namespace broadside
