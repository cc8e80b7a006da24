#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "armor_meshes/exact_mesh.hpp"
#include "armor_meshes/triangle_mesh.hpp"
#include "server/content/ships/ship_turrets.hpp"

namespace broadside {

// Assigns the objects of a ship's mesh to compartments, and then to turrets. The remaining objects
// are the hull's armor. The mesh must outlive this object. Its functions throw InputError.
class MeshObjects {
 public:
  explicit MeshObjects(const TriangleMesh& mesh);

  ExactMesh take_for_compartment(const TomlValue& name);

  // Takes the object of the turret's name, and those that match its patterns.
  void take_for_turret(std::span<const TurretObjects> turrets, std::size_t index);

  bool is_compartment(const Face& face) const { return of_surface_[face.surface]->is_compartment; }
  std::optional<std::size_t> turret_of(const Face& face) const {
    return of_surface_[face.surface]->turret;
  }

  const TriangleMesh& mesh() const { return mesh_; }

  // Suggests an unassigned object in place of an unknown name.
  std::string suggest_left(std::string_view name) const;

 private:
  struct Object {
    std::vector<const Face*> faces;
    bool is_compartment = false;
    std::optional<std::size_t> turret;
  };

  const TriangleMesh& mesh_;
  std::map<std::string_view, Object> by_name_;
  std::vector<Object*> of_surface_;
};

}  // namespace broadside
