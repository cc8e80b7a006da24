#pragma once

#include <optional>

#include "server/analysis/parallel.hpp"
#include "server/analysis/shot/engagement.hpp"

namespace broadside {

// A range is immune if less than this share of the shells that are aimed at the vitals scores a
// citadel hit.
inline constexpr double immune_share = 0.01;

// The longest run of immune ranges. At each of up to 100 round ranges, shells with that range's
// speed and fall are spread evenly over the outline of the ship's vital compartments.
struct ImmunityZone {
  struct Band {
    double from_m;  // The first and the last range tried that are immune.
    double to_m;
  };

  double angle_deg = 0;
  double step_m = 0;      // The spacing of the ranges tried, and also the first of them.
  double farthest_m = 0;  // The last range tried.

  std::optional<Band> direct;  // Leaving out shells that go through water, as naval architects did.
  std::optional<Band> total;
};

// Returns nothing for a ship that has no vital compartment. The engagement's seed has no effect.
std::optional<ImmunityZone> find_immunity_zone(const Engagement& engagement, double angle_deg,
                                               const ParallelOptions& parallel);

}  // namespace broadside
