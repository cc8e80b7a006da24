#pragma once

#include <map>

#include "server/content/library.hpp"

// Finds the objects of a mesh that each problem concerns, for an editor to select.
namespace broadside {

using ObjectsByCompartment = std::map<std::string, std::string>;

bool may_have_objects(const Problem& problem);

// `armor` was built from the mesh, in the same frame, and the problems' faces are its triangles.
// `compartments` has those that the mesh itself does not mark.
void name_objects(const TriangleMesh& mesh, ObjectsByCompartment compartments,
                  const ExactMesh& armor, std::vector<Problem>& problems);

// Reads the mesh of a loaded ship a second time, because a ship class keeps no objects.
void name_objects_of_ship(const std::filesystem::path& file, const Library& library,
                          const MeshLimits& limits, const ExactMesh& armor,
                          std::vector<Problem>& problems);

}  // namespace broadside
