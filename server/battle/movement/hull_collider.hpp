#pragma once

#include "server/battle/catalog/catalog.hpp"
#include "server/battle/state.hpp"

namespace broadside {

// A ship's shape for collisions with ships and the shore during one tick: a flat, rigid outline
// with a mass, which moves from a start pose to the ship's current pose.
class HullCollider {
 public:
  // A push leaves this gap between two outlines, so that rounding does not make them touch again.
  static constexpr double gap_m = 1e-3;

  HullCollider(Ship& ship, const ShipClass& ship_class, const Pose& start);

  Ship& ship() const { return *ship_; }
  double mass_t() const { return mass_t_; }
  Vec3 position_m() const { return position_m_; }
  Vec3 velocity_mps() const { return velocity_mps_; }

  // Returns the move that would take this hull clear of the other shape.
  std::optional<OutlineOverlap> overlap_with(HullCollider& other);
  std::optional<OutlineOverlap> overlap_with(const Segment& shore);

  double travel_max_m() const;  // The farthest that any of its points moves in the tick.
  double step_max_m() const { return step_max_m_; }

  // The inverse mass of the whole hull, and the effective inverse mass at a point, which includes
  // rotation. Both are 0 if the ship has a drift.
  double inverse_mass_per_t() const { return inverse_mass_per_t_; }
  double inverse_mass_per_t(Vec3 point_m, Vec3 normal) const;

  void advance(double share_of_tick);
  void apply_impulse(Vec3 impulse_t_mps);
  void apply_correction(Vec3 point_m, Vec3 correction_t_m);

  // Writes the hull's final pose and speed to the ship.
  void finish() const;

 private:
  void place();
  bool is_level_with(const HullCollider& other) const;
  bool box_reaches(const HullCollider& other) const;
  const Outline& outline_m();

  Ship* ship_;
  const Outline* shape_m_;
  Box shape_bounds_;
  double keel_m_;
  double top_m_;
  double mass_t_;
  double inverse_mass_per_t_;
  double gyration_m2_;
  double step_max_m_;
  Vec3 travel_m_;
  double turn_rad_;

  Vec3 position_m_;
  double yaw_rad_;
  Vec3 velocity_mps_;
  bool was_touched_ = false;
  CoordinateFrame frame_;
  Outline outline_m_;  // In the world's frame. It is empty until first needed.
};

}  // namespace broadside
