#pragma once

#include <optional>
#include <vector>

#include "armor_meshes/export/armor_glb.hpp"
#include "server/content/scenarios/scenario_file.hpp"

namespace broadside {

// Paths are cut off this far from the armor: an arc of 20 km would dwarf the ship.
inline constexpr double path_margin_m = 100;

// Finds the first ship of a scenario that has exactly this armor.
std::optional<ShipId> find_ship_with(const ExactMesh& armor, const Scenario& scenario);

// Runs a scenario, and returns the path of each shell that came near a ship. Paths are in that
// ship's frame, so they meet a moving ship's plates where the shells did. Throws InputError as
// run_scenario does.
std::vector<Polyline> trace_shells(const Scenario& scenario, ShipId ship_id);

}  // namespace broadside
