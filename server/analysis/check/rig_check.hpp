#pragma once

#include "armor_meshes/checks/checks.hpp"
#include "server/battle/catalog/catalog.hpp"

// Checks that a ship's turrets, compartments and figures make sense together.
namespace broadside {

// `armor` is the ship's whole armor, in which the hull's triangles come first.
void check_rig(const ShipClass& ship, const Armor& armor, Problems& problems);

// Whether a compartment is so far outside the armor that `check_rig` reports it.
bool lies_outside(const Compartment& space, const ExactMesh& armor);

}  // namespace broadside
