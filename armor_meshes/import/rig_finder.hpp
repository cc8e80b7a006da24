#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "armor_meshes/triangle_mesh.hpp"

namespace broadside {

// The custom properties that readers keep for the rig, and the most that they keep of each.
inline constexpr auto rig_keys = std::to_array<std::string_view>(
    {"turret", "battery", "traverse_dps", "arc_deg", "elevation_deg", "muzzle", "compartment",
     "name", "is_armor", "hit_points", "module_hit_points"});
inline constexpr std::size_t property_bytes_max = 1000;

// A node of a file's scene.
struct SceneNode {
  std::string_view name;
  std::optional<std::size_t> parent;  // It comes before its children.
  Vec3 origin;
  bool has_mesh = false;
  bool is_part_of_parent = false;  // As an unnamed glTF node is.
  Properties properties;
};

// What a node's faces belong to, as indices into the mesh's lists.
struct NodeRoles {
  std::optional<std::uint32_t> turret;
  std::optional<std::uint32_t> compartment;
};

// Adds the turrets and compartments that the nodes mark to the mesh, by the conventions of
// docs/meshes.md. Returns the roles of each node.
std::vector<NodeRoles> find_rig(std::span<const SceneNode> nodes, TriangleMesh& mesh);

// Does the same for a format that has only names, which can mark compartments.
void find_rig_by_names(TriangleMesh& mesh);

}  // namespace broadside
