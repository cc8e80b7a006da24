#include "server/content/ship_mesh.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "armor_meshes/exact_mesh.hpp"
#include "armor_meshes/import/mesh_builder.hpp"
#include "armor_meshes/import/text.hpp"
#include "armor_meshes/input_error.hpp"
#include "server/content/ranges.hpp"

namespace broadside {
namespace {

// Each is tried on every object.
constexpr std::size_t patterns_max = 1000;

// Brings a mesh file's units and axes into ours.
struct Placement {
  Vec3 up{0, 1, 0};
  Vec3 bow{0, 0, 1};
  double scale = 1;
  Vec3 offset_m;

  Vec3 ship_from_file(Vec3 point) const {
    return Vec3{dot(cross(up, bow), point), dot(up, point), dot(bow, point)} * scale + offset_m;
  }
};

Vec3 read_axis(const TomlValue& value) {
  return value.choice<Vec3>({{"+x", {1, 0, 0}},
                             {"-x", {-1, 0, 0}},
                             {"+y", {0, 1, 0}},
                             {"-y", {0, -1, 0}},
                             {"+z", {0, 0, 1}},
                             {"-z", {0, 0, -1}}});
}

Placement read_placement(const TomlTable& ship) {
  Placement placement;
  const auto up = ship.find("up");
  const auto bow = ship.find("bow");
  if (up) placement.up = read_axis(*up);
  if (bow) placement.bow = read_axis(*bow);
  if (dot(placement.up, placement.bow) != 0) {
    (bow ? bow : up)
        ->refuse(
            "up and bow lie on one axis; state both, as in up = \"+z\" and bow = \"-y\" (the "
            "defaults are \"+y\" and \"+z\")");
  }
  ship.read("scale", {1e-6, 1e6}, placement.scale);
  ship.read("offset_m", ship_frame_range_m, placement.offset_m);
  return placement;
}

// A * stands for any text, and all else for itself.
bool matches(std::string_view pattern, std::string_view name) {
  std::size_t star = pattern.find('*');
  if (star == pattern.npos) return pattern == name;
  if (!name.starts_with(pattern.substr(0, star))) return false;
  for (std::size_t found = 0;;) {
    name.remove_prefix(found + star);
    pattern.remove_prefix(star + 1);
    star = pattern.find('*');
    if (star == pattern.npos) return name.ends_with(pattern);
    found = name.find(pattern.substr(0, star));
    if (found == name.npos) return false;
  }
}

void remove_surfaces(TriangleMesh& mesh, const std::vector<bool>& unwanted) {
  std::erase_if(mesh.faces, [&](const Face& face) { return unwanted[face.surface]; });
  std::vector<std::uint32_t> moved_to;
  std::vector<Surface> kept;
  for (std::size_t index = 0; index < unwanted.size(); ++index) {
    moved_to.push_back(static_cast<std::uint32_t>(kept.size()));
    if (!unwanted[index]) kept.push_back(std::move(mesh.surfaces[index]));
  }
  mesh.surfaces = std::move(kept);
  for (Face& face : mesh.faces) face.surface = moved_to[face.surface];
  drop_unused_vertices(mesh);
}

void exclude(TriangleMesh& mesh, const TomlValue& patterns, std::vector<TomlValue>* idle_patterns) {
  std::vector<bool> unwanted(mesh.surfaces.size());
  for (const TomlValue& pattern : patterns.list(0, patterns_max)) {
    const std::string text = composed(pattern.text());
    bool is_idle = true;
    for (std::size_t index = 0; index < unwanted.size(); ++index) {
      if (!matches(text, mesh.surfaces[index].object)) continue;
      unwanted[index] = true;
      is_idle = false;
    }
    if (is_idle && idle_patterns != nullptr) idle_patterns->push_back(pattern);
  }
  remove_surfaces(mesh, unwanted);
  if (mesh.faces.empty()) {
    patterns.refuse("exclude leaves out every object of the mesh; narrow its patterns");
  }
}

void check_extent(const TriangleMesh& mesh, const TomlValue& named_at) {
  Box bounds;
  for (const Face& face : mesh.faces) {
    for (const std::uint32_t corner : face.corners) bounds.add(mesh.vertices[corner]);
  }
  const Vec3 size_m = bounds.size_m();
  if (!is_finite(size_m) || std::max({size_m.x, size_m.y, size_m.z}) > mesh_size_max_m) {
    named_at.refuse(fmt::format(
        "the mesh's size is {:.6g} by {:.6g} by {:.6g} m, and the limit is {} m across; if its "
        "units are not meters, set scale (0.01 for centimeters, 0.001 for millimeters)",
        size_m.x, size_m.y, size_m.z, mesh_size_max_m));
  }
  const double reach_m = length(bounds.center_m()) + length(size_m) / 2;
  if (reach_m > mesh_reach_max_m) {
    named_at.refuse(fmt::format(
        "the mesh reaches {:.7g} m from the ship's origin, and the limit is {} m; move it there, "
        "or set offset_m",
        reach_m, mesh_reach_max_m));
  }
}

TriangleMesh import_named(const TomlValue& name, const MeshLimits& limits) {
  const std::filesystem::path file = name.path();
  try {
    return import_mesh(file, limits);
  } catch (const InputError& error) {
    name.refuse(error.what());
  }
}

}  // namespace

TriangleMesh read_ship_mesh(const TomlTable& ship, const MeshLimits& limits,
                            std::vector<TomlValue>* idle_patterns) {
  const Placement placement = read_placement(ship);
  const TomlValue name = ship.at("mesh");
  TriangleMesh mesh = import_named(name, limits);
  if (const auto patterns = ship.find("exclude")) exclude(mesh, *patterns, idle_patterns);
  for (Vec3& vertex : mesh.vertices) vertex = placement.ship_from_file(vertex);
  check_extent(mesh, name);
  return mesh;
}

}  // namespace broadside
