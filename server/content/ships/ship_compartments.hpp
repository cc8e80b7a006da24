#pragma once

#include <optional>
#include <vector>

#include "server/battle/catalog/catalog.hpp"
#include "server/content/inspection.hpp"
#include "server/content/ships/mesh_objects.hpp"

namespace broadside {

// The words of a ship file, in the order of CompartmentKind.
inline const Names compartment_kind_names{"citadel", "magazine",       "engine", "steering",
                                          "hull",    "superstructure", "turret"};

// Returns nothing if the object's marks turn out to mean no compartment.
std::optional<CompartmentKind> kind_of(const MeshCompartment& marked);

// Whether a surface is armor, as far as the mesh's own marks tell.
bool is_marked_as_armor(const TriangleMesh& mesh, const Surface& surface);

// Reads a ship's compartments from its mesh and its file, and takes their objects. Returns for each
// a face of its object, or null for a box. Throws InputError.
std::vector<const Face*> read_compartments(const TomlTable& file, MeshObjects& objects,
                                           ShipClass& ship, Inspection* inspection);

}  // namespace broadside
