#pragma once

#include "armor_meshes/import/import_mesh.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/content/inspection.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

// Fills in a ship's turrets, compartments, plates, armor and outline, from its file and the mesh
// that it names. The ship must already have its batteries. Throws InputError.
void read_ship_structure(const TomlTable& file, const MeshLimits& limits, ShipClass& ship,
                         Inspection* inspection);

}  // namespace broadside
