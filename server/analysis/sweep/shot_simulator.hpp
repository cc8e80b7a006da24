#pragma once

#include <span>
#include <vector>

#include "server/analysis/scenario/shot_record.hpp"
#include "server/analysis/shot/engagement.hpp"
#include "server/battle/battle.hpp"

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

// The ship at one angle. Only one thread at a time may fire at it.
struct PlacedTarget {
  CoordinateFrame frame;
  BattleState undamaged;
  Battle battle;  // Each shot reuses it.
};

// Fires many shells at an engagement's ship, each as if it were the only one.
//
// It has no physics of its own. Shells fly together in a battle with no ship until they come near.
// Then each continues alone, against an undamaged ship. Fragments are not traced. The engagement
// must outlive it.
class ShotSimulator {
 public:
  explicit ShotSimulator(const Engagement& engagement);

  // Launches shells as tick 1 begins, with ids from `first_id`, and flies them while none can reach
  // the ship at any angle.
  Volley approach(std::span<const FlightState> launches, ShellId first_id) const;

  PlacedTarget place_target(double angle_deg) const;

  // Takes one shell of a volley to its plates and its damage. One that has left the ship behind is
  // not followed to its true end.
  SimulatedShot finish(const Shell& shell, std::uint32_t tick, PlacedTarget& target) const;

 private:
  std::uint32_t next_eventful_tick(const Shell& shell, const CoordinateFrame& ship) const;
  bool has_left(const Shell& shell, std::uint32_t tick) const;

  const Engagement& engagement_;
  BattleSettings settings_;
  ShellModel model_;
  Box bounds_;       // Of all that a shell can meet, in the ship's frame.
  double radius_m_;  // The whole ship is within this horizontal distance of the aim point.
};

}  // namespace broadside
