#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

#include "armor_meshes/import/import_mesh.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/content/inspection.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

struct FoundShell {
  std::uint32_t index;  // In the catalog.
  ShellType type;
};

// Returns the shell that a value names.
using ShellFinder = std::function<FoundShell(const TomlValue&)>;

// Reads a ship file. The caller sets the name. Throws InputError.
ShipClass read_ship_file(const std::filesystem::path& file, const MeshLimits& limits,
                         const ShellFinder& find_shell, Inspection* inspection = nullptr);

}  // namespace broadside
