#pragma once

#include <optional>
#include <string>
#include <vector>

#include "armor_meshes/checks/problems.hpp"
#include "armor_meshes/openings/openings.hpp"

namespace broadside {

// Tells which shells fit through the gaps in a ship's armor, by the battle's own test. With no
// calibers, every gap counts as open.
struct Calibers {
  std::vector<double> all_mm;                  // Smallest first.
  std::vector<const OpeningFinder*> openings;  // Of the hull, and of each turret at rest.

  double smallest_m() const { return all_mm.empty() ? 0 : all_mm.front() / 1000; }
  double largest_m() const { return all_mm.empty() ? 0 : all_mm.back() / 1000; }

  // What fits along a path that crosses no plate. It returns nothing if no shell does.
  std::optional<Fit> fit_along(const Segment& path) const;

  // A clause for a message, with a comma before it, such as ", and shells of 127 and 203 mm fit".
  std::string describe(const Fit& fit) const;
};

}  // namespace broadside
