#pragma once

#include <string_view>
#include <vector>

#include "armor_meshes/checks/problems.hpp"
#include "armor_meshes/exact_mesh.hpp"
#include "armor_meshes/import/import_mesh.hpp"
#include "server/battle/geometry/coordinate_frame.hpp"
#include "server/content/toml/toml_table.hpp"

// Reads the TOML keys that name a mesh, transform it and place it in the world. Every function
// throws InputError on bad input.
namespace broadside {

// Converts a mesh file's units and axes to Broadside's.
struct Placement {
  Vec3 up{0, 1, 0};
  Vec3 bow{0, 0, 1};
  double scale = 1;
  Vec3 offset_m;

  Vec3 ours_from_file(Vec3 point) const {
    return Vec3{dot(cross(up, bow), point), dot(up, point), dot(bow, point)} * scale + offset_m;
  }
};

// Reads `up`, `bow`, `scale` and `offset_m`.
Placement read_placement(const TomlTable& table);

// Reads `position_m` and `yaw_deg`.
Pose read_pose(const TomlTable& table, Range position_range_m);

TriangleMesh import_named(const TomlValue& name, const MeshLimits& limits,
                          std::string_view attribute = {});

inline Triangle triangle_of(const TriangleMesh& mesh, const Face& face, std::uint32_t plate = 0) {
  const auto [a, b, c] = face.corners;
  return {{mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]}, plate};
}

// In the pattern, * matches any text and every other character matches itself.
bool matches_pattern(std::string_view pattern, std::string_view name);

// Returns for each surface whether `exclude` matches its object, or its material if the pattern
// starts with "material:". A pattern that matches nothing adds a warning to `problems`, unless that
// is null.
std::vector<bool> read_excluded(const TomlTable& table, const TriangleMesh& mesh,
                                Problems* problems);

}  // namespace broadside
