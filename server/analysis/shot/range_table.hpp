#pragma once

#include <span>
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
  // The thickest plate that the shell penetrates, ignoring ricochets, if the plate is perpendicular
  // to its path, vertical or horizontal. The first two are face-hardened, and the deck is not.
  double raw_mm;
  double belt_mm;
  double deck_mm;
  double deck_ricochet_chance;  // Off a deck of that thickness.

  bool always_ricochets_off_deck() const { return deck_ricochet_chance >= 1; }
};

// Each elevation is from 0° to 90°. Throws InputError if the shell expires before it lands.
std::vector<RangeRow> rows_at_elevations(const ShellModel& shell,
                                         std::span<const double> elevations_deg);

// Uses the low arc. Throws InputError if the range is out of reach.
RangeRow row_at_range(const ShellModel& shell, double range_m);

// Returns the shell's maximum range.
double reach_m(const ShellModel& shell);

// Throws the InputError for a range that the shell cannot reach.
[[noreturn]] void refuse_range(const ShellModel& shell, double range_m);

// Rounds up to 1, 2 or 5 times a power of ten. The result is at least 0.01.
double round_step(double least);

// Up to `count_max` round ranges at even steps, short of the farthest.
std::vector<double> round_ranges_m(double farthest_m, int count_max);

}  // namespace broadside
