#pragma once

#include <filesystem>

#include "server/analysis/check/ship_check.hpp"

namespace broadside {

// The thickness that a starter file gives to a plate that has none.
inline constexpr double placeholder_mm = 19;

// Writes a ship file for a checked mesh. It holds only what the mesh cannot, with figures that suit
// the ship's length, and the ship can fight at once if the mesh has turrets. Throws InputError if
// the file already exists or cannot be written.
void write_starter_ship(const std::filesystem::path& file, const std::filesystem::path& mesh_file,
                        const ShipCheck& check);

}  // namespace broadside
