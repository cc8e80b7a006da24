#pragma once

#include <span>
#include <vector>

#include "ballistics/shell_model.hpp"

// Whole flights that nothing gets in the way of. All times are shell time since the launch.
namespace broadside {

struct FlightPoint {
  double time_s = 0;
  FlightState state;
};

// Where a shell comes down through the plane through `point_m` whose upper side faces `up`, or
// where it expires if that is sooner.
FlightPoint fly_to_plane(const FlightModel& model, const FlightState& launch, Vec3 point_m,
                         Vec3 up);

// The same for the sea, to the bit, and for many shells at once. None may start under it.
std::vector<FlightPoint> fly_all_to_sea(const FlightModel& model,
                                        std::span<const FlightState> launches);

// A few points of the flight, from the launch to the sea, such that cubic Hermite curves between
// them stay within a meter of it. With these a client draws the arc and needs no drag model.
// A shell launched under the sea has only the first.
std::vector<FlightPoint> arc_knots(const FlightModel& model, const FlightState& launch);

}  // namespace broadside
