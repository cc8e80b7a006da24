#pragma once

#include <optional>
#include <vector>

#include "server/analysis/shot/engagement.hpp"

namespace broadside {

// What one torpedo does to a stationary ship.
struct TorpedoShot {
  double run_s = 0;
  TorpedoEnded ended;
  std::optional<DamageDealt> damage;
  std::vector<CompartmentChanged> changes;
  double detonation_damage = 0;
};

// Runs a torpedo from this far away toward the aim point, at its own depth. The engagement's shell
// must be a torpedo. Throws InputError if the torpedo does not run that far.
TorpedoShot shoot_torpedo(const Engagement& engagement, double range_m, double angle_deg);

}  // namespace broadside
