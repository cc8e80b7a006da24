#pragma once

#include <span>
#include <vector>

#include "ballistics/trajectory.hpp"

namespace broadside::bench {

inline constexpr double euler_step_s = 0.02;

// The method of range calculators: Euler's, in the plane of fire, for a vector of shells at a time,
// with the air's density from its formula. A flight ends with its first step under the sea.
std::vector<FlightPoint> fly_by_euler(const FlightModel& model,
                                      std::span<const FlightState> launches);

}  // namespace broadside::bench
