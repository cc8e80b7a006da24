#pragma once

#include <filesystem>

#include "armor_meshes/import/import_mesh.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/content/inspection.hpp"

namespace broadside {

class Library;
class TomlTable;

// Parses a ship file, and applies the library's overrides. Throws InputError.
TomlTable read_ship_table(const std::filesystem::path& file, const Library& library);

// Reads a ship file, and adds its shells to the library. The caller sets the name. Throws
// InputError.
ShipClass read_ship_file(const std::filesystem::path& file, const MeshLimits& limits,
                         Library& library, Inspection* inspection = nullptr);

}  // namespace broadside
