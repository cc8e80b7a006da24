#pragma once

#include "armor_meshes/checks/problems.hpp"
#include "armor_meshes/import/import_mesh.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

// The mesh that a ship file names, without the objects that it excludes, in meters in the ship's
// frame. Any of its faces together are within the limits of an ExactMesh. The patterns of `exclude`
// that match no object are warned of in `problems`. Throws InputError.
TriangleMesh read_ship_mesh(const TomlTable& ship, const MeshLimits& limits, Problems* problems);

}  // namespace broadside
