#pragma once

#include "server/battle/catalog/catalog.hpp"
#include "server/battle/state.hpp"

namespace broadside {

// A ship as other ships and the shore see it during one tick: a flat, rigid outline with a mass,
// on its way from a pose to the one that the ship now has.
class HullCollider {
 public:
  // What a push leaves between two outlines, so that rounding does not have them touch again.
  static constexpr double gap_m = 1e-3;

  HullCollider(Ship& ship, const ShipClass& ship_class, const Pose& start);

  Ship& ship() const { return *ship_; }
  double mass_t() const { return mass_t_; }
  Vec3 position_m() const { return position_m_; }
  Vec3 velocity_mps() const { return velocity_mps_; }

  // The way that this one must go to be clear of the other.
  std::optional<OutlineOverlap> overlap_with(HullCollider& other);
  std::optional<OutlineOverlap> overlap_with(const Segment& shore);

  double travel_max_m() const;  // Of any of its points, in the whole tick.
  double step_max_m() const { return step_max_m_; }

  // How readily it yields: as a whole, and at one point, where it also turns. 0 if it has a drift.
  double inverse_mass_per_t() const { return inverse_mass_per_t_; }
  double inverse_mass_per_t(Vec3 point_m, Vec3 normal) const;

  void advance(double share_of_tick);
  void apply_impulse(Vec3 impulse_t_mps);
  void apply_correction(Vec3 point_m, Vec3 correction_t_m);

  // Gives the ship the pose and the speed that the hull has come to.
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
  Outline outline_m_;  // In the world; empty until it is needed there.
};

}  // namespace broadside
