#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/content/inspection.hpp"
#include "server/content/library.hpp"

namespace broadside {

// Of a list in which errors come first.
inline bool has_an_error(const std::vector<Problem>& problems) {
  return !problems.empty() && problems.front().severity == Severity::error;
}

struct CheckedPlate {
  Plate plate;
  ThicknessSource source = ThicknessSource::none;
  std::size_t triangles = 0;
  double area_m2 = 0;
};

// What was loaded, and what is wrong with it. The figures are of the armor, doubled faces included.
struct ShipCheck {
  std::size_t triangles = 0;
  double area_m2 = 0;
  Box bounds;
  std::vector<CheckedPlate> plates;  // Thickest first.
  std::vector<Compartment> compartments;
  std::vector<Turret> turrets;
  std::vector<Problem> problems;

  bool has_errors() const { return has_an_error(problems); }
};

struct MapCheck {
  Map map;
  std::vector<Problem> problems;

  bool has_errors() const { return has_an_error(problems); }
};

// Whether a word of a command line means a mesh file, and not a ship's name or file.
bool names_a_mesh(std::string_view word);

// `fallback_mm` serves the plates that have no thickness. All throw InputError if there is nothing
// to report on.
ShipCheck check_ship(std::string_view name_or_path, const ContentSource& source,
                     std::optional<double> fallback_mm);
ShipCheck check_mesh(const std::filesystem::path& file, const MeshLimits& limits,
                     std::optional<double> fallback_mm);
MapCheck check_map(std::string_view name_or_path, const ContentSource& source);

// The scale that would make a ship of a mesh that is past the limit of size; else 1.
double likely_scale(const Box& bounds);

}  // namespace broadside
