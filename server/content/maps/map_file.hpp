#pragma once

#include <filesystem>

#include "armor_meshes/import/import_mesh.hpp"
#include "server/battle/catalog/map.hpp"
#include "server/content/inspection.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

// Whether a file has a key that only maps have. Throws InputError if it is not TOML.
bool is_map_file(const std::filesystem::path& file);

// Reads a map file. The caller sets the name. Throws InputError.
Map read_map_file(const std::filesystem::path& file, const MeshLimits& limits,
                  Inspection* inspection = nullptr,
                  const std::vector<TomlOverride>& overrides = {});

}  // namespace broadside
