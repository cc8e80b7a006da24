#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "armor_meshes/triangle_mesh.hpp"
#include "ballistics/plate.hpp"
#include "server/content/toml_table.hpp"

namespace broadside {

// A ship file's [plates], and the rules that give each surface of its mesh a thickness.
class PlateTable {
 public:
  explicit PlateTable(const TomlTable& ship);

  // By the first of these that fits: an entry for the material, an entry for the object, the
  // mesh's own thickness, a name such as belt_307mm, the entry "*". Throws InputError if none does.
  Plate plate_of(const Surface& surface) const;

 private:
  const Plate* find_entry(std::string_view name) const;
  std::optional<Plate> plate_from_mesh(const Surface& surface) const;
  Plate checked(const Surface& surface, Plate plate) const;

  TomlValue blamed_;  // Where a surface without a thickness is reported.
  std::map<std::string, Plate, std::less<>> entries_;
};

}  // namespace broadside
