#pragma once

#include <optional>

#include "server/battle/catalog.hpp"
#include "server/battle/ids.hpp"
#include "server/battle/pose.hpp"

namespace broadside {

// A point of a shell's path, and when the shell is there.
struct Waypoint {
  double time_s = 0;
  Vec3 point_m;
};

// A ship as shells see it during one tick: armor and compartments that move evenly from one pose to
// another. It has a frame for every moment, and at the tick's end exactly the next tick's first.
class Body {
 public:
  Body(ShipId ship_id, const ShipClass& ship_class, const Pose& before, const Pose& after,
       double start_s, double end_s);

  ShipId ship_id() const { return ship_id_; }
  const ShipClass& ship_class() const { return *ship_class_; }
  const Pose& before() const { return before_; }
  const Pose& after() const { return after_; }

  Frame frame_at(double time_s) const;

  // The velocity, in match time, of a point in the world that moves with the ship.
  Vec3 velocity_mps(const Waypoint& at) const;

  // Bounds on its motion: how fast it turns, and how fast any point of its armor moves.
  double turn_max_rad_per_s() const;
  double speed_max_mps() const;

  // A piece of path in the ship's frame, each end by the pose of its own moment; or nothing, if it
  // is plainly too far away to touch the armor.
  std::optional<Segment> path_in_ship(const Waypoint& from, const Waypoint& to) const;

  // The index of the smallest compartment that holds a point in the world.
  std::optional<std::uint32_t> compartment_at(const Waypoint& at) const;

 private:
  Pose pose_at(double time_s) const;

  ShipId ship_id_;
  const ShipClass* ship_class_;
  Pose before_;
  Pose after_;
  double start_s_;
  double end_s_;
  Frame start_frame_;
  Frame end_frame_;
  double radius_m_;  // Of its armor, about its origin.
};

}  // namespace broadside
