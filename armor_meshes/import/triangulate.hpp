#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "ballistics/vec3.hpp"

namespace broadside {

using CornerTriple = std::array<std::uint32_t, 3>;

// Splits a polygon of three or more corners into triangles with the same winding, each as three
// indices into `outline`. It may be concave or non-planar, or touch itself, as where a slit leads
// to a hole. Corners along a straight side are kept, since a neighboring face may end on them.
//
// Returns nothing if the outline, projected onto its plane, crosses itself.
std::optional<std::vector<CornerTriple>> triangulate(std::span<const Vec3> outline);

}  // namespace broadside
