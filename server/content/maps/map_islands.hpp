#pragma once

#include <vector>

#include "armor_meshes/checks/problems.hpp"
#include "armor_meshes/import/import_mesh.hpp"
#include "server/battle/catalog/island.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

// A map's [[island]] list. None is built until all are known to be within the limits. What is
// likely a mistake is warned of, if there are `problems` to tell. Throws InputError.
std::vector<Island> read_islands(const TomlValue& list, const MeshLimits& limits,
                                 Problems* problems);

}  // namespace broadside
