#pragma once

#include <optional>
#include <vector>

#include "server/analysis/engagement.hpp"
#include "server/analysis/parallel.hpp"

namespace broadside {

// The ranges at which a shell scores no citadel hit, wherever it is aimed.
//
// At each of up to 100 round ranges, shells with that range's speed and fall are spread evenly over
// the outline of the ship's vital compartments. The range is immune if none of them scores.
struct ImmunityZone {
  struct Band {
    double from_m;  // The first and the last range tried that are immune.
    double to_m;
  };

  double angle_deg = 0;
  double step_m = 0;      // Between the ranges tried, and also the first of them.
  double farthest_m = 0;  // The last of them.

  // Each rising. A real ship may have none, or several.
  std::vector<Band> direct;  // Leaving out shells that go through water, as naval architects did.
  std::vector<Band> total;
};

// Nothing, for a ship that has no vital compartment.
std::optional<ImmunityZone> find_immunity_zone(const Engagement& engagement, double angle_deg,
                                               const Effort& effort);

}  // namespace broadside
