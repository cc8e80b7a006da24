#pragma once

#include <span>

#include "armor_meshes/import/import_mesh.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/content/inspection.hpp"
#include "server/content/ships/ship_turrets.hpp"

namespace broadside {

// The words of a ship file, in the order of CompartmentKind.
inline const Names compartment_kind_names{"citadel", "magazine",       "engine", "steering",
                                          "hull",    "superstructure", "turret"};

// Fills in a ship's plates, compartments and outline, and the armor of its hull and of its turrets,
// from its file and the mesh that it names. Throws InputError.
void read_ship_structure(const TomlTable& file, std::span<const TurretObjects> turrets,
                         const MeshLimits& limits, ShipClass& ship, Inspection* inspection);

}  // namespace broadside
