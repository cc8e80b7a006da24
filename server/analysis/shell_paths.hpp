#pragma once

#include <optional>
#include <vector>

#include "armor_meshes/export/armor_glb.hpp"
#include "server/content/scenarios/scenario_file.hpp"

namespace broadside {

// Paths are cut off this far from the armor: an arc of 20 km would dwarf the ship.
inline constexpr double path_margin_m = 100;

// The first of a scenario's ships whose whole armor is this.
std::optional<ShipId> find_ship_with(const ExactMesh& armor, const Scenario& scenario);

// Runs a scenario, and gives the path of each shell that came near a ship, in that ship's frame: so
// a path meets a moving ship's plates where the shell did. Throws InputError as run_scenario does.
std::vector<Polyline> trace_shells(const Scenario& scenario, ShipId ship_id);

}  // namespace broadside
