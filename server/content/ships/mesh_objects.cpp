#include "server/content/ships/mesh_objects.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "server/content/mesh_keys.hpp"
#include "server/content/suggest.hpp"

namespace broadside {

MeshObjects::MeshObjects(const TriangleMesh& mesh) : mesh_(mesh) {
  for (const Surface& surface : mesh.surfaces) of_surface_.push_back(&by_name_[surface.object]);
  for (const Face& face : mesh.faces) of_surface_[face.surface]->faces.push_back(&face);
}

ExactMesh MeshObjects::take_for_compartment(const TomlValue& name) {
  const auto found = by_name_.find(composed(name.text()));
  if (found == by_name_.end()) {
    name.refuse(fmt::format("the mesh has no object {}; {}", in_quotes(name.text()),
                            suggest_left(name.text())));
  }
  Object& object = found->second;
  if (object.is_compartment) {
    name.refuse(fmt::format("object {} is already a compartment; give each its own",
                            in_quotes(name.text())));
  }
  object.is_compartment = true;
  std::vector<Triangle> triangles;
  triangles.reserve(object.faces.size());
  for (const Face* face : object.faces) triangles.push_back(triangle_of(mesh_, *face));
  return ExactMesh(triangles);
}

void MeshObjects::take_for_turret(std::span<const TurretObjects> turrets, std::size_t index) {
  const auto take = [&](std::string_view name, Object& object, const TomlValue& asked_at) {
    if (object.is_compartment) return false;
    if (object.turret.value_or(index) != index) {
      asked_at.refuse(fmt::format("object {} would turn with both {} and {}; narrow the patterns",
                                  in_quotes(name), turrets[*object.turret].entry.name(),
                                  turrets[index].entry.name()));
    }
    object.turret = index;
    return true;
  };
  const auto& [entry, patterns] = turrets[index];
  if (const auto own = by_name_.find(composed(entry.key())); own != by_name_.end()) {
    take(own->first, own->second, entry);
  }
  for (const TomlValue& pattern : patterns) {
    const std::string text = composed(pattern.text());
    bool took = false;
    for (auto& [name, object] : by_name_) {
      if (matches_pattern(text, name)) took |= take(name, object, pattern);
    }
    if (took) continue;
    pattern.refuse(fmt::format("the pattern {} matches no object that is armor; {}",
                               in_quotes(text), suggest_left(text)));
  }
}

std::string MeshObjects::suggest_left(std::string_view name) const {
  Names left;
  for (const auto& [known, object] : by_name_) {
    if (!known.empty() && !object.is_compartment && !object.turret) left.push_back(known);
  }
  return suggest(name, left);
}

}  // namespace broadside
