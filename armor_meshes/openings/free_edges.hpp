#pragma once

#include <vector>

#include "armor_meshes/box_tree.hpp"
#include "armor_meshes/exact_mesh.hpp"

namespace broadside {

// What the search for openings needs to know of each plate.
struct PlateTraits {
  double thickness_mm;
  bool is_solid;
};

// The edges at which a plate ends: those that no other triangle continues, and the sharp outer
// edges of solid plates. An item's number is the index of its triangle.
std::vector<BoxTree::Item> find_free_edges(const ExactMesh& mesh,
                                           std::span<const PlateTraits> plates);

}  // namespace broadside
