#pragma once

#include "ballistics/shell_model.hpp"

namespace broadside {

struct Gun {
  Vec3 muzzle_m;
  double muzzle_speed_mps = 0;
};

// How to lay a gun. Out of range, it is the shot that carries farthest toward the target.
struct AimSolution {
  bool in_range = false;
  Vec3 aim_point_m;   // The target, or where a moving one will be.
  Vec3 velocity_mps;  // At the muzzle.
  double elevation_deg = 0;
  double flight_s = 0;  // In shell time.
  FlightState arrival;
};

// The low arc through a point, to within a millimeter.
AimSolution aim_at(const FlightModel& model, const Gun& gun, Vec3 target_m);

// The low arc that meets a target which holds its course. Its velocity is in match time.
AimSolution aim_ahead(const FlightModel& model, const Gun& gun, Vec3 target_m,
                      Vec3 target_velocity_mps, double time_scale);

// How far below the level a shell is heading.
double fall_deg(Vec3 velocity_mps);

// The farthest that a shell carries, from and to sea level.
double range_max_m(const FlightModel& model, double muzzle_speed_mps);

}  // namespace broadside
