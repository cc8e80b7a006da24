#pragma once

#include <vector>

#include "armor_meshes/checks/problems.hpp"
#include "armor_meshes/import/import_mesh.hpp"
#include "server/battle/catalog/island.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

// Reads a map's [[island]] list. All islands are checked against the limits before any is built.
// Likely mistakes are added to `problems`, unless that is null. Throws InputError.
std::vector<Island> read_islands(const TomlValue& list, const MeshLimits& limits,
                                 Problems* problems);

}  // namespace broadside
