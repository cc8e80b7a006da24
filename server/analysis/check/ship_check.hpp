#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/content/inspection.hpp"
#include "server/content/library.hpp"

namespace broadside {

struct CheckedPlate {
  Plate plate;
  ThicknessSource source = ThicknessSource::none;
  std::size_t triangles = 0;
  double area_m2 = 0;
};

// The measurements and problems of a loaded ship. The figures cover all armor, including doubled
// faces.
struct ShipCheck {
  std::size_t triangles = 0;
  double area_m2 = 0;
  Box bounds;
  std::vector<CheckedPlate> plates;  // Thickest first.
  std::vector<Compartment> compartments;
  std::vector<Turret> turrets;
  std::vector<Problem> problems;
};

struct MapCheck {
  Map map;
  std::vector<Problem> problems;
};

// Whether a command-line argument names a mesh file rather than a ship.
bool names_a_mesh(std::string_view word);

// `fallback_mm` applies to plates that have no thickness. Gaps are judged by the source's shells.
// Each throws InputError if the files cannot be loaded far enough for a report.
ShipCheck check_ship(std::string_view name_or_path, const ContentSource& source,
                     std::optional<double> fallback_mm);
ShipCheck check_mesh(const std::filesystem::path& file, const ContentSource& source,
                     std::optional<double> fallback_mm);

// With these, the caller must check that each of the library's overrides was used.
ShipCheck check_ship(std::string_view name_or_path, Library& library, const ContentSource& source,
                     std::optional<double> fallback_mm);
MapCheck check_map(std::string_view name_or_path, const Library& library);

// Indexes the source's ships, shells or maps.
AssetIndex index_of_kind(std::string kind, const ContentSource& source);

// Guesses the scale that brings an oversized mesh to a ship's size. Returns 1 for a mesh within the
// limit.
double likely_scale(const Box& bounds);

}  // namespace broadside
