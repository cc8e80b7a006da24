#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "armor_meshes/triangle_mesh.hpp"
#include "ballistics/plate.hpp"
#include "server/content/inspection.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

struct SourcedPlate {
  Plate plate;
  ThicknessSource source = ThicknessSource::none;
};

// Returns the name of the surface's material, or else of its object.
const std::string& plate_name_of(const Surface& surface);

// An `armor` in a mesh that names no kind of armor is not an error, because it may belong to
// another program.
void warn_of_unknown_armor(const Surface& surface, Problems& problems);

// A ship file's [plates], and the rules that give each surface of its mesh a thickness.
class PlateTable {
 public:
  explicit PlateTable(const TomlTable& ship);
  explicit PlateTable(const std::filesystem::path& mesh_file);  // Makes an empty table.

  // Uses the first of these that applies: an entry for the material, an entry for the object, the
  // mesh's own thickness, a name such as belt_307mm, the entry "*", the fallback. Throws InputError
  // if none does.
  SourcedPlate plate_of(const Surface& surface, std::optional<double> fallback_mm);

  // Warns of the entries that `plate_of` has never used.
  void warn_of_unused_entries(std::span<const Surface> surfaces, Problems& problems) const;

  // The "file:line" at which errors in plates are reported.
  const std::string& place() const { return place_; }

 private:
  struct PlateRule {
    Plate plate;
    std::string place;
    bool used = false;
  };

  const Plate* use_entry(std::string_view name);
  std::optional<SourcedPlate> plate_from_mesh(const Surface& surface) const;
  Plate checked(const Surface& surface, Plate plate) const;
  [[noreturn]] void refuse(const Surface& surface, std::string_view problem) const;

  std::string place_;
  std::string_view where_;  // Tells the user where to give a missing thickness.
  std::map<std::string, PlateRule, std::less<>> entries_;
};

}  // namespace broadside
