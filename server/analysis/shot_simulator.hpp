#pragma once

#include <span>
#include <vector>

#include "server/analysis/engagement.hpp"
#include "server/analysis/shot_record.hpp"
#include "server/battle/state.hpp"

namespace broadside {

// Shells of one match at one tick, none of which can have touched the target yet.
struct Volley {
  std::uint32_t tick = 0;
  std::vector<Shell> shells;  // Without those that have already fallen short.
};

// Fires many shells at an engagement's ship, each as if it were the only one.
//
// It holds no physics of its own. Shells fly together in a match with no ship until they come near;
// then each goes on from that state in a match of its own, with a ship as new. The engagement must
// outlive it.
class ShotSimulator {
 public:
  explicit ShotSimulator(const Engagement& engagement);

  // Launches shells as tick 1 begins, with ids from `first_id`, and flies them while none can reach
  // the ship at any angle.
  Volley approach(std::span<const FlightState> launches, ShellId first_id) const;

  // A match's ships with the target just placed.
  std::vector<Ship> place_target(double angle_deg) const;

  // Takes one shell of a volley to its plates and its damage. One that has left the ship behind is
  // not followed to its end.
  ShotRecord finish(const Shell& shell, std::uint32_t tick, const std::vector<Ship>& ships) const;

 private:
  double clear_ticks(const Shell& shell, std::uint32_t tick) const;
  bool has_left(const Shell& shell) const;

  const Engagement& engagement_;
  double radius_m_;  // All of the ship is this near to the aim point, as seen from above.
};

}  // namespace broadside
