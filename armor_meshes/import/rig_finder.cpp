#include "armor_meshes/import/rig_finder.hpp"

#include <map>
#include <string>

#include "common/text.hpp"

namespace broadside {
namespace {

constexpr std::string_view compartment_prefix = "compartment_";

bool starts_with_ignoring_case(std::string_view name, std::string_view prefix) {
  return lowered(name.substr(0, prefix.size())) == prefix;
}

std::string clean_name(std::string_view name) {
  return composed(printable(name.substr(0, property_bytes_max)));
}

// Returns an empty string if the property is missing or false.
std::string_view mark(const SceneNode& node, std::string_view key) {
  const auto found = node.properties.find(key);
  if (found == node.properties.end() || parse_number<double>(found->second) == 0.0) return {};
  return found->second;
}

// Copies of an object keep its properties, and instances its name, so repeats get a number.
class UniqueNames {
 public:
  std::string take(const std::string& wanted) {
    int& copies = copies_[wanted];
    if (++copies == 1) return wanted;
    while (copies_.contains(wanted + '_' + std::to_string(copies))) ++copies;
    return take(wanted + '_' + std::to_string(copies));
  }

 private:
  std::map<std::string, int> copies_;
};

std::vector<bool> find_muzzles(std::span<const SceneNode> nodes) {
  std::vector<bool> is_muzzle;
  for (const SceneNode& node : nodes) {
    const bool is_named = !node.is_part_of_parent && starts_with_ignoring_case(node.name, "muzzle");
    is_muzzle.push_back(!node.has_mesh && (is_named || !mark(node, "muzzle").empty()));
    if (node.has_mesh && node.is_part_of_parent && node.parent) is_muzzle[*node.parent] = false;
  }
  return is_muzzle;
}

// Below a marked turret, a muzzle's parent is only a part of that turret, such as a barrel.
std::vector<bool> find_turrets(std::span<const SceneNode> nodes,
                               const std::vector<bool>& is_muzzle) {
  std::vector<bool> is_turret;
  std::vector<bool> is_in_marked;
  for (const SceneNode& node : nodes) {
    const bool is_muzzle_here = is_muzzle[is_turret.size()];
    is_turret.push_back(!is_muzzle_here && !mark(node, "turret").empty());
    is_in_marked.push_back(is_turret.back() || (node.parent && is_in_marked[*node.parent]));
    if (is_muzzle_here && node.parent && !is_in_marked.back() && !is_muzzle[*node.parent]) {
      is_turret[*node.parent] = true;
    }
  }
  return is_turret;
}

MeshTurret turret_of(const SceneNode& node, UniqueNames& names) {
  std::string_view name = mark(node, "turret");
  if (name.empty() || parse_number<double>(name) == 1.0) name = node.name;
  return {names.take(name.empty() ? "turret" : clean_name(name)), clean_name(node.name),
          node.properties, node.origin};
}

bool is_compartment(const SceneNode& node) {
  if (node.properties.contains("compartment")) return !mark(node, "compartment").empty();
  return starts_with_ignoring_case(node.name, compartment_prefix);
}

MeshCompartment compartment_of(const SceneNode& node, UniqueNames& names) {
  std::string_view name = node.name;
  if (starts_with_ignoring_case(name, compartment_prefix))
    name.remove_prefix(compartment_prefix.size());
  const auto given = node.properties.find("name");
  if (given != node.properties.end() && !given->second.empty()) name = given->second;
  return {names.take(name.empty() ? "compartment" : clean_name(name)), clean_name(node.name),
          node.properties};
}

}  // namespace

std::vector<NodeRoles> find_rig(std::span<const SceneNode> nodes, TriangleMesh& mesh) {
  const std::vector<bool> is_muzzle = find_muzzles(nodes);
  const std::vector<bool> is_turret = find_turrets(nodes, is_muzzle);
  UniqueNames turret_names;
  UniqueNames compartment_names;
  turret_names.take("hull");  // This names the part that does not turn.
  std::vector<NodeRoles> all;
  for (const SceneNode& node : nodes) {
    NodeRoles roles = node.parent ? all[*node.parent] : NodeRoles{};
    if (!node.is_part_of_parent) roles.compartment.reset();
    if (is_turret[all.size()]) {
      roles.turret = static_cast<std::uint32_t>(mesh.turrets.size());
      mesh.turrets.push_back(turret_of(node, turret_names));
    }
    if (!roles.compartment && is_compartment(node)) {
      roles.compartment = static_cast<std::uint32_t>(mesh.compartments.size());
      mesh.compartments.push_back(compartment_of(node, compartment_names));
    }
    if (is_muzzle[all.size()] && roles.turret) {
      mesh.turrets[*roles.turret].muzzles.push_back(node.origin);
    } else if (is_muzzle[all.size()]) {
      mesh.stray_muzzles.push_back(clean_name(node.name));
    }
    all.push_back(roles);
  }
  return all;
}

void find_rig_by_names(TriangleMesh& mesh) {
  std::map<std::string_view, std::size_t> node_of;
  std::vector<SceneNode> nodes;
  for (const Surface& surface : mesh.surfaces) {
    if (!node_of.emplace(surface.object, nodes.size()).second) continue;
    nodes.push_back({.name = surface.object, .has_mesh = true});
  }
  const std::vector<NodeRoles> roles = find_rig(nodes, mesh);
  for (Surface& surface : mesh.surfaces) {
    surface.compartment = roles[node_of.at(surface.object)].compartment;
  }
}

}  // namespace broadside
