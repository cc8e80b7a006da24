#pragma once

#include <span>
#include <vector>

#include "ballistics/shell_model.hpp"

// Whole flights with no obstacles. All times are shell time since the launch.
namespace broadside {

struct FlightPoint {
  double time_s = 0;
  FlightState state;
};

// Returns where a shell descends through the plane at `point_m` with normal `up`, or where it
// expires if that is sooner.
FlightPoint fly_to_plane(const FlightModel& model, const FlightState& launch, Vec3 point_m,
                         Vec3 up);

struct FlightToFloor {
  const FlightModel* model = nullptr;
  FlightState launch;  // It must not be under the floor.
  Floor floor{};
};

// These give bit-identical results to fly_to_plane, for many shells at once. The models may differ
// only in their drag.
std::vector<FlightPoint> fly_all(std::span<const FlightToFloor> flights);
std::vector<FlightPoint> fly_all_to_sea(const FlightModel& model,
                                        std::span<const FlightState> launches);

// Returns a few points of the flight, from the launch to the sea, such that cubic Hermite curves
// between them stay within a meter of it. A client can draw the arc from these with no drag model.
// A shell launched under the sea has only the launch point.
std::vector<FlightPoint> arc_knots(const FlightModel& model, const FlightState& launch);

}  // namespace broadside
