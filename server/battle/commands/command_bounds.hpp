#pragma once

#include "ballistics/math.hpp"
#include "broadside/commands.hpp"

// The limits on the numbers in a command. Code that accepts commands from outside must enforce
// them; the battle refuses only what it alone can check.
namespace broadside {

// The limit on each coordinate. Farther out, doubles are too coarse for the armor's grid.
inline constexpr double position_max_m = 1e6;
inline constexpr double ship_speed_max_mps = 1000;
inline constexpr double yaw_rate_max_dps = 360;

// An angle may accumulate many full turns, but far beyond this it loses its precision.
inline constexpr double command_angle_max_rad = radians(1e6);

// This limit keeps the sums in a scoreboard from overflowing.
inline constexpr double command_amount_max = 1e12;

inline constexpr double effect_duration_max_s = 1e6;
inline constexpr double start_delay_max_s = 3600;  // For a wait, and for a countdown.

// Both return false for NaN.
bool is_in_world(Vec3 point_m);
inline bool is_within(double value, double min, double max) { return value >= min && value <= max; }

// Returns the name of the first field that is out of bounds or NaN, or null if there is none.
const char* field_out_of_bounds(const Command& command);

}  // namespace broadside
