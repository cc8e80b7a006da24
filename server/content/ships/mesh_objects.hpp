#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "armor_meshes/triangle_mesh.hpp"
#include "server/content/ships/ship_turrets.hpp"

namespace broadside {

// Assigns the objects of a ship's mesh to compartments, and then to turrets. The remaining objects
// are the hull's armor. The mesh must outlive this object. Its functions throw InputError.
class MeshObjects {
 public:
  explicit MeshObjects(const TriangleMesh& mesh);

  // Returns the faces of the named object.
  std::span<const Face* const> take_for_compartment(const TomlValue& name, bool is_armor);

  // Returns the faces of one of the mesh's compartments, or none if its object is already taken.
  std::span<const Face* const> faces_of_marked(std::size_t compartment) const;
  void remove_from_armor(std::span<const Face* const> faces);

  // Takes the objects that match the turret's patterns. A turret of the mesh also takes its
  // descendants that no pattern takes. Any other turret also takes the object that has its name.
  void take_for_turret(std::span<const TurretObjects> turrets, std::size_t index);

  bool is_armor(const Face& face) const { return is_armor_[face.surface]; }
  std::optional<std::size_t> turret_of(const Face& face) const;

  const TriangleMesh& mesh() const { return mesh_; }

  // Suggests an unassigned object in place of an unknown name.
  std::string suggest_unassigned(std::string_view name) const;

 private:
  struct Object {
    std::vector<const Face*> faces;
    bool is_compartment = false;
    std::optional<std::size_t> turret;
  };

  const TriangleMesh& mesh_;
  std::map<std::string_view, Object> by_name_;
  std::vector<Object*> of_surface_;
  std::vector<bool> is_armor_;                              // For each surface.
  std::vector<std::vector<const Face*>> marked_faces_;      // For each of the mesh's compartments.
  std::vector<std::optional<std::size_t>> turret_indices_;  // For each of the mesh's turrets.
};

}  // namespace broadside
