#pragma once

#include <optional>

#include "server/bots/perception/world_view.hpp"

// How a scout keeps out of sight.
namespace broadside::bots {

// Whether the ship should stay unseen. A scout does, unless it faces only other scouts.
bool is_stalking(const WorldView& world);

// Whether the ship is unseen inside smoke that will last, and that will hide its gun flashes.
bool is_hidden_in_smoke(const WorldView& world);

// Whether firing its guns would give a stalking ship away, or keep it in sight for longer.
bool should_hold_fire(const WorldView& world);

// Returns the heading nearest to the wanted one that keeps the ship out of the sight of the enemies
// that it knows of. It prefers one on which the tubes bear on `launch_deg`.
double stalking_heading_deg(const WorldView& world, double wanted_deg,
                            std::optional<double> launch_deg);

}  // namespace broadside::bots
