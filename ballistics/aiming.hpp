#pragma once

#include <span>
#include <vector>

#include "ballistics/shell_model.hpp"

namespace broadside {

struct Gun {
  Vec3 muzzle_m;
  double muzzle_speed_mps = 0;
};

// How to aim a gun. If the target is out of range, this is the longest shot toward it.
struct AimSolution {
  bool in_range = false;
  Vec3 aim_point_m;   // The target, or where a moving one will be.
  Vec3 velocity_mps;  // At the muzzle.
  double elevation_deg = 0;
  double flight_s = 0;  // In shell time.
  FlightState arrival;
};

// Finds the low arc through a point, to within a millimeter.
AimSolution aim_at(const FlightModel& model, const Gun& gun, Vec3 target_m);

// Finds the low arc that hits a target on a steady course. Its velocity is in match time.
AimSolution aim_ahead(const FlightModel& model, const Gun& gun, Vec3 target_m,
                      Vec3 target_velocity_mps, double time_scale);

struct AimProblem {
  const FlightModel* model = nullptr;
  Gun gun;
  Vec3 target_m;
  Vec3 target_velocity_mps{};  // Only `aim_all_ahead` uses it.
};

// These give bit-identical results to the two above, and fly the trial shots of all the problems
// together. The models may differ only in their drag.
std::vector<AimSolution> aim_all(std::span<const AimProblem> problems);
std::vector<AimSolution> aim_all_ahead(std::span<const AimProblem> problems, double time_scale);

// The angle of a shell's descent below the horizontal.
double fall_deg(Vec3 velocity_mps);

// The maximum range of a shell, from sea level to sea level.
double range_max_m(const FlightModel& model, double muzzle_speed_mps);

}  // namespace broadside
