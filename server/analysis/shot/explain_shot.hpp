#pragma once

#include <string>
#include <vector>

#include "server/analysis/scenario/shot_record.hpp"
#include "server/analysis/shot/engagement.hpp"

namespace broadside {

// The flight to the aim point, as it would be with nothing in the way.
struct ArcSummary {
  double elevation_deg;
  double apex_m;
  double time_s;  // Shell time.
  double fall_deg;
  double speed_mps;
};

// One thing that happened to the shell.
struct ShotStep {
  Event event;        // A PlateHit, WaterEntered, ShellEnded or DamageDealt.
  Vec3 ship_point_m;  // Where the shell then was, in the ship's frame.
  std::string why;    // Whole sentences, with no name from a file in them.
};

struct ShotExplanation {
  SpawnShip target;  // With `launch`, this is enough for a scenario to repeat the shot.
  LaunchShell launch;
  ArcSummary arc;
  std::vector<ShotStep> steps;
  std::vector<CompartmentChanged> changes;  // The fires, flooding and module damage that it caused.
  double detonation_damage = 0;             // The damage from magazines that it detonated.
  ShotRecord record;
};

// Fires one shell with no dispersion, in a battle of its own. Throws InputError if the aim point is
// out of reach.
ShotExplanation explain_shot(const Engagement& engagement, double range_m, double angle_deg);

// The hit on one triangle of the ship's armor at the aim point, with nothing before it. The shell
// ricochets only if that is certain. Only the thickness, armor, speed and verdict are set.
// Triangles count as in `whole_armor`; past the last, there is no hit.
std::optional<PlateHit> strike_triangle(const Engagement& engagement, double range_m,
                                        double angle_deg, std::size_t index);

}  // namespace broadside
