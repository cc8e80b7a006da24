#pragma once

#include <string_view>
#include <vector>

#include "armor_meshes/checks/problems.hpp"
#include "armor_meshes/import/import_mesh.hpp"
#include "server/battle/geometry/coordinate_frame.hpp"
#include "server/content/toml/toml_table.hpp"

// The keys with which files name a mesh, say how to take it, and put things in the world. All of it
// throws InputError.
namespace broadside {

// Brings a mesh file's units and axes into ours.
struct Placement {
  Vec3 up{0, 1, 0};
  Vec3 bow{0, 0, 1};
  double scale = 1;
  Vec3 offset_m;

  Vec3 ours_from_file(Vec3 point) const {
    return Vec3{dot(cross(up, bow), point), dot(up, point), dot(bow, point)} * scale + offset_m;
  }
};

// From `up`, `bow`, `scale` and `offset_m`.
Placement read_placement(const TomlTable& table);

// From `position_m` and `yaw_deg`.
Pose read_pose(const TomlTable& table, Range position_range_m);

TriangleMesh import_named(const TomlValue& name, const MeshLimits& limits);

// A * stands for any text, and all else for itself.
bool matches_pattern(std::string_view pattern, std::string_view name);

// For each surface, whether `exclude` leaves it out. A pattern that matches none is warned of, if
// there are `problems` to tell.
std::vector<bool> read_excluded(const TomlTable& table, const TriangleMesh& mesh,
                                Problems* problems);

}  // namespace broadside
