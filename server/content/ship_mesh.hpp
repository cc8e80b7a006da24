#pragma once

#include "armor_meshes/import/import_mesh.hpp"
#include "server/content/toml_table.hpp"

namespace broadside {

// The mesh that a ship file names, in meters in the ship's frame. Any of its faces together are
// within the limits of an ExactMesh. Throws InputError.
TriangleMesh read_ship_mesh(const TomlTable& ship, const MeshLimits& limits);

}  // namespace broadside
