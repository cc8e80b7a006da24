#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "ballistics/vec3.hpp"

namespace broadside {

using CornerTriple = std::array<std::uint32_t, 3>;

// Cuts a polygon of three or more corners into triangles that wind as it does, each as three places
// in `outline`. It may be concave, bent, or touch itself, as it does where a slit leads to a hole.
// Corners along a straight side are kept, since a neighboring face may end on them.
//
// There is no answer if the outline, seen square on, crosses itself.
std::optional<std::vector<CornerTriple>> triangulate(std::span<const Vec3> outline);

}  // namespace broadside
