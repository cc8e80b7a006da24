#pragma once

#include <algorithm>

#include "ballistics/arc.hpp"
#include "ballistics/water.hpp"
#include "server/battle/shells/substep.hpp"
#include "server/battle/state.hpp"

// A leg is one long integration step of a shell's path through the air.
namespace broadside {

// Returns a leg of zero length, from which the next one will start.
inline Leg leg_from(double time_s, const FlightState& state) {
  return {time_s, time_s, state, state};
}

// Turns `leg` into the next leg, which must start in this substep and will end on a substep
// boundary. Returns the step, in shell time, by which the caller must fly its start to get its end.
inline double begin_next_leg(Leg& leg, const Drag& drag, const Substep& substep) {
  const double substeps =
      step_max_s(drag, length(leg.end.velocity_mps)) * substep.per_s() / substep.time_scale();
  leg.start = leg.end;
  leg.start_s = leg.end_s;
  leg.end_s = substep.later_s(std::max(1, static_cast<int>(substeps + 1e-9)));
  return (leg.end_s - leg.start_s) * substep.time_scale();
}

inline Arc arc_of(const Leg& leg, double time_scale) {
  return {leg.start, leg.end, (leg.end_s - leg.start_s) * time_scale};
}

// Converts a match time to a share of the leg's arc.
inline double share_of(const Leg& leg, double time_s) {
  return time_s >= leg.end_s ? 1 : (time_s - leg.start_s) / (leg.end_s - leg.start_s);
}

inline double time_at(const Leg& leg, double share) {
  return leg.start_s + (leg.end_s - leg.start_s) * share;
}

// Returns a shell's state at a moment of its current leg, in the air or in the water.
inline FlightState state_of(const Shell& shell, const ShellModel& model, double time_s,
                            double time_scale) {
  const Leg& leg = shell.leg;
  if (shell.medium != Medium::water) return arc_of(leg, time_scale).state(share_of(leg, time_s));
  return WaterRun(model, leg.start).state((time_s - leg.start_s) * time_scale);
}

}  // namespace broadside
