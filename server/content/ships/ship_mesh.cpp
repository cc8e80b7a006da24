#include "server/content/ships/ship_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "armor_meshes/exact_mesh.hpp"
#include "armor_meshes/import/mesh_builder.hpp"
#include "common/text.hpp"
#include "server/battle/geometry/outline.hpp"
#include "server/content/mesh_keys.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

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

void check_extent(const TriangleMesh& mesh, const TomlValue& named_at) {
  const Box bounds = bounds_of(mesh.vertices);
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

// Files store floats, whose errors would put guns that point astern at either 180° or -180°.
Vec3 to_tenth_of_mm(Vec3 point_m) { return rounded_point(point_m, 1e4); }

void require_attribute(const TriangleMesh& mesh, const TomlValue& name) {
  const auto has_it = [](const Surface& surface) { return surface.attribute.has_value(); };
  if (std::ranges::any_of(mesh.surfaces, has_it)) return;
  name.refuse(fmt::format(
      "the mesh has no attribute {} with one number for each vertex; {}", in_quotes(name.text()),
      mesh.attributes.empty()
          ? "export it as glTF with its attributes, whose names must start with _"
          : suggest(name.text(), Names(mesh.attributes.begin(), mesh.attributes.end()))));
}

}  // namespace

TriangleMesh read_ship_mesh(const TomlTable& ship, const MeshLimits& limits, Problems* problems) {
  const Placement placement = read_placement(ship);
  const TomlValue name = ship.at("mesh");
  const std::optional<TomlValue> attribute = ship.find("thickness_attribute");
  TriangleMesh mesh = import_named(name, limits, attribute ? attribute->text() : "");
  if (attribute) require_attribute(mesh, *attribute);
  if (ship.find("exclude")) remove_surfaces(mesh, read_excluded(ship, mesh, problems));
  for (Vec3& vertex : mesh.vertices) vertex = placement.ours_from_file(vertex);
  for (MeshTurret& turret : mesh.turrets) {
    turret.pivot = to_tenth_of_mm(placement.ours_from_file(turret.pivot));
    for (Vec3& muzzle : turret.muzzles) muzzle = to_tenth_of_mm(placement.ours_from_file(muzzle));
  }
  check_extent(mesh, name);
  return mesh;
}

}  // namespace broadside
