#include "server/content/ships/mesh_objects.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "server/content/mesh_keys.hpp"
#include "server/content/suggest.hpp"

namespace broadside {

MeshObjects::MeshObjects(const TriangleMesh& mesh)
    : mesh_(mesh),
      is_armor_(mesh.surfaces.size(), true),
      marked_faces_(mesh.compartments.size()),
      turret_indices_(mesh.turrets.size()) {
  for (const Surface& surface : mesh.surfaces) of_surface_.push_back(&by_name_[surface.object]);
  for (const Face& face : mesh.faces) {
    of_surface_[face.surface]->faces.push_back(&face);
    if (const auto marked = mesh.surfaces[face.surface].compartment)
      marked_faces_[*marked].push_back(&face);
  }
}

std::span<const Face* const> MeshObjects::take_for_compartment(const TomlValue& name,
                                                               bool is_armor) {
  const auto found = by_name_.find(composed(name.text()));
  if (found == by_name_.end()) {
    name.refuse(fmt::format("the mesh has no object {}; {}", in_quotes(name.text()),
                            suggest_unassigned(name.text())));
  }
  Object& object = found->second;
  if (object.is_compartment) {
    name.refuse(fmt::format("object {} is already a compartment; give each its own",
                            in_quotes(name.text())));
  }
  object.is_compartment = true;
  if (!is_armor) remove_from_armor(object.faces);
  return object.faces;
}

std::span<const Face* const> MeshObjects::faces_of_marked(std::size_t compartment) const {
  const std::vector<const Face*>& faces = marked_faces_[compartment];
  if (faces.empty() || of_surface_[faces.front()->surface]->is_compartment) return {};
  return faces;
}

void MeshObjects::remove_from_armor(std::span<const Face* const> faces) {
  for (const Face* face : faces) is_armor_[face->surface] = false;
}

std::optional<std::size_t> MeshObjects::turret_of(const Face& face) const {
  if (const auto named = of_surface_[face.surface]->turret) return named;
  const std::optional<std::uint32_t> marked = mesh_.surfaces[face.surface].turret;
  return marked ? turret_indices_[*marked] : std::nullopt;
}

void MeshObjects::take_for_turret(std::span<const TurretObjects> turrets, std::size_t index) {
  const auto take = [&](std::string_view name, Object& object, const TomlValue& asked_at) {
    if (object.is_compartment && !is_armor(*object.faces.front())) return false;
    if (object.turret.value_or(index) != index) {
      asked_at.refuse(fmt::format("object {} would turn with both {} and {}; narrow the patterns",
                                  in_quotes(name), turrets[*object.turret].name,
                                  turrets[index].name));
    }
    object.turret = index;
    return true;
  };
  const TomlValue& entry = turrets[index].entry;
  if (const auto marked = turrets[index].marked) {
    turret_indices_[*marked] = index;
  } else if (const auto own = by_name_.find(composed(entry.key())); own != by_name_.end()) {
    take(own->first, own->second, entry);
  }
  for (const TomlValue& pattern : turrets[index].patterns) {
    const std::string text = composed(pattern.text());
    bool took = false;
    for (auto& [name, object] : by_name_) {
      if (matches_pattern(text, name)) took |= take(name, object, pattern);
    }
    if (took) continue;
    pattern.refuse(fmt::format("the pattern {} matches no object that is armor; {}",
                               in_quotes(text), suggest_unassigned(text)));
  }
}

std::string MeshObjects::suggest_unassigned(std::string_view name) const {
  Names unassigned;
  for (const auto& [known, object] : by_name_) {
    if (!known.empty() && !object.is_compartment && !object.turret) unassigned.push_back(known);
  }
  return suggest(name, unassigned);
}

}  // namespace broadside
