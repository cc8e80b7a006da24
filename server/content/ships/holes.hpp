#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "armor_meshes/exact_mesh.hpp"

namespace broadside {

// Holes are small if patches of at most this share of the surface's area close them all.
inline constexpr double small_holes_share = 0.1;

struct ClosedHoles {
  std::size_t count = 0;
  double area_m2 = 0;
  Vec3 largest_at_m;
};

// Adds a fan of triangles over each hole. Returns nothing, and adds nothing, if there are no holes
// or they are not small.
std::optional<ClosedHoles> close_small_holes(std::vector<Triangle>& triangles);

}  // namespace broadside
