#pragma once

#include <cmath>

#include "server/analysis/sweep/sweep.hpp"

// Measures what guns do to a ship in a minute, and how much a change to the content alters that.
namespace broadside {

// One type of shell, from its guns, against one ship.
struct Matchup {
  Engagement engagement;
  Guns guns;
};

// A figure from random shots, with its standard error. Both are NaN if there were no shots.
struct Estimate {
  double value = NAN;
  double error = NAN;
};

struct Figures {
  Estimate hit;  // A share of the shots.
  std::array<Estimate, shot_outcome_names.size()> of_shots;
  std::array<Estimate, hit_outcomes> of_hits;
  Estimate mean_damage;
  Estimate fires_per_minute;  // The hits that would set an undamaged ship on fire.
  Estimate fire_damage_per_minute;
  Estimate damage_per_minute;  // By shells and by fires.
};

struct Comparison {
  double range_m;
  double angle_deg;
  bool in_range;  // If not, the guns do not fire, and the figures for a minute are 0.
  Figures figures;
  std::optional<Figures> change;  // The figures less those of the baseline.
};

struct ComparisonPlan {
  std::vector<double> ranges_m;
  std::vector<double> angles_deg;
  std::uint32_t shots = 0;  // At each range and angle. An error takes at least 2.
};

// Returns a result for each range, then for each angle. Shot n draws the same random numbers in the
// matchup and in its baseline, so the error of a change has only the noise of shots that differ.
std::vector<Comparison> compare(const Matchup& matchup, const std::optional<Matchup>& baseline,
                                const ComparisonPlan& plan, unsigned threads);

// The mean number of fires on a ship in the long run, if ignitions come at random times. A load is
// a compartment's ignitions in the time that one fire lasts. An ignition is lost if its compartment
// is burning, or if the ship has `fires_max` fires.
double mean_fires_burning(std::span<const double> loads, double fires_max);

}  // namespace broadside
