#pragma once

#include <vector>

#include "armor_meshes/box_tree.hpp"
#include "armor_meshes/exact_mesh.hpp"

namespace broadside {

// The edges at which a plate ends: those that no other triangle continues, and the sharp outer
// edges of solid plates. An item's number is the index of its triangle.
std::vector<BoxTree::Item> find_free_edges(const ExactMesh& mesh,
                                           const std::vector<bool>& is_plate_solid);

}  // namespace broadside
