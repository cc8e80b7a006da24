#pragma once

#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "armor_meshes/exact_mesh.hpp"
#include "server/content/ships/plate_table.hpp"

namespace broadside {

// Numbers the plates of one mesh in order of first use. Surfaces with identical plates share a
// number, so that their doubled faces count once. Errors go to the inspection if there is one, and
// are otherwise thrown as InputError.
class PlateList {
 public:
  PlateList(const TriangleMesh& mesh, PlateTable& table, Inspection* inspection);

  // A face of 0 mm is no armor, and has no plate.
  bool has_plate(const Face& face);
  std::uint32_t index_of(const Face& face);
  const std::vector<Plate>& all() const { return plates_; }

  // Orders the corners of each solid plate's triangles so that their fronts are its outside, and
  // removes the walls between its slabs. Several solid plates may close one slab together.
  void turn_slabs_outward(std::vector<Triangle>& triangles) const;

 private:
  std::uint32_t add(const Surface& surface);
  void turn_outward(const Plate& plate, std::span<Triangle* const> faces) const;

  const TriangleMesh& mesh_;
  PlateTable& table_;
  Inspection* inspection_;
  std::vector<Plate> plates_;
  std::vector<std::optional<std::uint32_t>> by_surface_;
  std::map<std::tuple<std::string, double, double, bool, ArmorKind, std::optional<double>>,
           std::uint32_t>
      by_figures_;
};

}  // namespace broadside
