#pragma once

#include <optional>

#include "armor_meshes/exact_mesh.hpp"

// A mesh as the surface of a space. Neither the winding of its faces nor the numbering of its
// vertices matters.
namespace broadside {

// An edge on the rim of a hole, if there is a hole.
std::optional<Segment> find_open_edge(const ExactMesh& mesh);

// The volume of all points that a closed mesh encloses.
double enclosed_volume_m3(const ExactMesh& mesh);

}  // namespace broadside
