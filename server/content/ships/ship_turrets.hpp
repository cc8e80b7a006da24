#pragma once

#include <cstddef>
#include <vector>

#include "server/battle/catalog/catalog.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

// These limits apply to one ship. They bound the work that an order causes and the size of its
// state.
inline constexpr std::size_t turrets_max = 64;
inline constexpr std::size_t guns_max = 256;

// The objects that a ship file names as a turret's armor. They are resolved once the mesh is
// loaded.
struct TurretObjects {
  TomlValue entry;
  std::vector<TomlValue> patterns;
};

// Reads a ship's turrets, except for their armor and modules. The ship must already have its
// batteries. Throws InputError.
std::vector<TurretObjects> read_turrets(const TomlTable& file, ShipClass& ship);

}  // namespace broadside
