#pragma once

#include "ballistics/math.hpp"
#include "broadside/commands.hpp"

// The numbers that a command may hold. Whoever takes commands from outside holds them to these; the
// match refuses only what it alone can know to be wrong.
namespace broadside {

// Each coordinate of a position. Farther out, doubles grow too coarse for the armor's grid.
inline constexpr double position_max_m = 1e6;
inline constexpr double ship_speed_max_mps = 1000;
inline constexpr double yaw_rate_max_dps = 360;

// An angle may have been wound up by turning, but far beyond this it has lost its precision.
inline constexpr double command_angle_max_rad = radians(1e6);

// So that no sum in a scoreboard can overflow.
inline constexpr double command_amount_max = 1e12;

inline constexpr double speed_scale_max = 10;
inline constexpr double reload_scale_min = 0.01;
inline constexpr double reload_scale_max = 100;

// Each is false for NaN.
bool is_in_world(Vec3 point_m);
inline bool is_within(double value, double min, double max) { return value >= min && value <= max; }

// The name of the first field that is out of its bounds or no number; null if there is none.
const char* field_out_of_bounds(const Command& command);

}  // namespace broadside
