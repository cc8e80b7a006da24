#pragma once

#include "armor_meshes/exact_mesh.hpp"
#include "server/content/toml/toml_table.hpp"

// Ranges that several kinds of file share. They are far wider than any ship needs, and narrow
// enough that no formula overflows or divides by zero.
namespace broadside {

inline constexpr Range thickness_range_mm{0.001, 1e6};
inline constexpr Range hit_points_range{0.001, 1e12};
inline constexpr Range ship_frame_range_m{-mesh_reach_max_m, mesh_reach_max_m};
inline constexpr Range map_range_m{-200'000, 200'000};

}  // namespace broadside
