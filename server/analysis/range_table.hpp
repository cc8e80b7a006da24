#pragma once

#include <vector>

#include "ballistics/shell_model.hpp"

// Flights from and to sea level, at the shell's muzzle speed.
namespace broadside {

struct RangeRow {
  double elevation_deg;
  double range_m;
  double time_s;  // Shell time.
  double fall_deg;
  double speed_mps;
  // The thickest plate that the shell beats, ricochets aside: square to its path, upright, level.
  double raw_mm;
  double belt_mm;
  double deck_mm;
};

// From 0° to 90°. Throws InputError if the shell expires before it lands.
RangeRow row_at_elevation(const ShellModel& shell, double elevation_deg);

// On the low arc. Throws InputError if the range is out of reach.
RangeRow row_at_range(const ShellModel& shell, double range_m);

// Up to 20 round ranges at even steps, as far as the shell reaches.
std::vector<double> round_ranges_m(const ShellModel& shell);

}  // namespace broadside
