#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "armor_meshes/triangle_mesh.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/content/inspection.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

// These limits apply to one ship. They bound the work that an order causes and the size of its
// state.
inline constexpr std::size_t turrets_max = 64;
inline constexpr std::size_t guns_max = 256;

// Says which objects of the mesh are a turret's armor.
struct TurretObjects {
  TomlValue entry;  // The key `mesh`, if the ship file has no entry for the turret.
  std::string name;
  std::vector<TomlValue> patterns;
  std::optional<std::uint32_t> marked;  // An index into the mesh's turrets, if it is one of them.
};

std::string battery_of(const MeshTurret& turret);

// Reads a ship's turrets from its mesh and its file, except for their armor and modules. The ship
// must already have its batteries. Throws InputError.
std::vector<TurretObjects> read_turrets(const TomlTable& file, const TriangleMesh& mesh,
                                        ShipClass& ship, Inspection* inspection);

}  // namespace broadside
