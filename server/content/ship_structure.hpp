#pragma once

#include "armor_meshes/import/import_mesh.hpp"
#include "server/battle/catalog.hpp"
#include "server/content/inspection.hpp"
#include "server/content/toml_table.hpp"

namespace broadside {

// Fills in a ship's armor, plates and compartments, from its file and the mesh that it names.
// Throws InputError.
void read_ship_structure(const TomlTable& file, const MeshLimits& limits, ShipClass& ship,
                         Inspection* inspection);

}  // namespace broadside
