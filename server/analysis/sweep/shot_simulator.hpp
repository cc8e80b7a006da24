#pragma once

#include <span>
#include <vector>

#include "server/analysis/scenario/shot_record.hpp"
#include "server/analysis/shot/engagement.hpp"
#include "server/battle/state.hpp"

namespace broadside {

// The shells of one battle at one tick, before any of them can have touched the target.
struct Volley {
  std::uint32_t tick = 0;
  std::vector<Shell> shells;  // Without those that have already fallen short.
};

struct SimulatedShot : ShotRecord {
  std::optional<std::string> fire;  // The compartment that it set on fire.

  // Ignores events that are not about this shell.
  void add(const Event& event);
};

// Fires many shells at an engagement's ship, each as if it were the only one.
//
// It has no physics of its own. Shells fly together in a battle with no ship until they come near.
// Then each continues in a battle of its own, against an undamaged ship. The engagement must
// outlive it.
class ShotSimulator {
 public:
  explicit ShotSimulator(const Engagement& engagement);

  // Launches shells as tick 1 begins, with ids from `first_id`, and flies them while none can reach
  // the ship at any angle.
  Volley approach(std::span<const FlightState> launches, ShellId first_id) const;

  // Returns a battle's ships just after the target has spawned.
  std::vector<Ship> place_target(double angle_deg) const;

  // Takes one shell of a volley to its plates and its damage. One that has left the ship behind is
  // not followed to its end.
  SimulatedShot finish(const Shell& shell, std::uint32_t tick,
                       const std::vector<Ship>& ships) const;

 private:
  double clear_ticks(const Shell& shell, std::uint32_t tick) const;
  bool has_left(const Shell& shell) const;

  const Engagement& engagement_;
  double radius_m_;  // The whole ship is within this horizontal distance of the aim point.
};

}  // namespace broadside
