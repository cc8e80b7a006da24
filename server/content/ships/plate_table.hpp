#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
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
void warn_of_unknown_armor(const Surface& surface, Inspection& inspection);

// A ship file's [plates], and the rules that give each surface of its mesh a thickness.
class PlateTable {
 public:
  explicit PlateTable(const TomlTable& ship);
  explicit PlateTable(const std::filesystem::path& mesh_file);  // Makes an empty table.

  // Uses the first of these that applies: an entry for the material, an entry for the object, the
  // thickness attribute, the mesh's own thickness, a name such as belt_307mm, the entry "*", the
  // fallback. If none does, it throws an InputError that mentions the mesh's `attributes`.
  SourcedPlate plate_of(const Surface& surface, std::optional<double> fallback_mm,
                        std::span<const std::string> attributes = {});

  // Warns of the entries that `plate_of` has never used, and of those that have each replaced
  // several thicknesses of the mesh.
  void warn_of_entries(std::span<const Surface> surfaces, Inspection& inspection) const;

  // The "file:line" at which errors in plates are reported.
  const std::string& place() const { return place_; }

 private:
  struct PlateRule {
    Plate plate;
    std::string place;
    bool used = false;
    std::set<double> replaced_mm;
  };

  PlateRule* use_entry(std::string_view name);
  Plate plate_from_attribute(const Surface& surface) const;
  std::optional<SourcedPlate> plate_from_mesh(const Surface& surface) const;
  Plate checked(const Surface& surface, Plate plate) const;
  [[noreturn]] void refuse(const Surface& surface, std::string_view problem) const;

  std::string place_;
  std::string_view where_;  // Tells the user where to give a missing thickness.
  std::map<std::string, PlateRule, std::less<>> entries_;
  std::optional<TomlValue> ids_key_;
  std::map<double, Plate> by_id_;
};

}  // namespace broadside
