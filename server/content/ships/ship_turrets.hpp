#pragma once

#include <cstddef>
#include <vector>

#include "server/battle/catalog/catalog.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

// Of one ship. They bound the work that an order can make, and the size of a ship's state.
inline constexpr std::size_t turrets_max = 64;
inline constexpr std::size_t guns_max = 256;

// What a ship file says of a turret's armor, which can be found only once the mesh is read.
struct TurretObjects {
  TomlValue entry;
  std::vector<TomlValue> patterns;
};

// Fills in a ship's turrets, all but their armor and modules, once it has its batteries. Throws
// InputError.
std::vector<TurretObjects> read_turrets(const TomlTable& file, ShipClass& ship);

}  // namespace broadside
