#pragma once

#include "armor_meshes/checks/problems.hpp"
#include "armor_meshes/import/import_mesh.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

// Loads the mesh that a ship file names, without the excluded objects, in meters in the ship's
// frame, as are its turrets. Any subset of its faces is within the limits of an ExactMesh. A
// pattern in `exclude` that matches no object adds a warning to `problems`. Throws InputError.
TriangleMesh read_ship_mesh(const TomlTable& ship, const MeshLimits& limits, Problems* problems);

}  // namespace broadside
