#include "server/content/mesh_keys.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ballistics/math.hpp"
#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/battle/catalog/ranges.hpp"

namespace broadside {
namespace {

// The count is limited because each pattern is matched against every object.
constexpr std::size_t patterns_max = 1000;

constexpr std::string_view material_prefix = "material:";

bool excludes(std::string_view pattern, const Surface& surface) {
  return matches_pattern(pattern, surface.object) ||
         (pattern.starts_with(material_prefix) &&
          matches_pattern(pattern.substr(material_prefix.size()), surface.material));
}

Vec3 read_axis(const TomlValue& value) {
  return value.choice<Vec3>({{"+x", {1, 0, 0}},
                             {"-x", {-1, 0, 0}},
                             {"+y", {0, 1, 0}},
                             {"-y", {0, -1, 0}},
                             {"+z", {0, 0, 1}},
                             {"-z", {0, 0, -1}}});
}

}  // namespace

Placement read_placement(const TomlTable& table) {
  Placement placement;
  const auto up = table.find("up");
  const auto bow = table.find("bow");
  if (up) placement.up = read_axis(*up);
  if (bow) placement.bow = read_axis(*bow);
  if (dot(placement.up, placement.bow) != 0) {
    (bow ? bow : up)
        ->refuse(
            "up and bow lie on one axis; state both, as in up = \"+z\" and bow = \"-y\" (the "
            "defaults are \"+y\" and \"+z\")");
  }
  table.read("scale", {1e-6, 1e6}, placement.scale);
  table.read("offset_m", ship_frame_range_m, placement.offset_m);
  return placement;
}

Pose read_pose(const TomlTable& table, Range position_range_m) {
  Pose pose;
  table.read("position_m", position_range_m, pose.position_m);
  if (const auto yaw = table.find("yaw_deg")) pose.yaw_rad = radians(yaw->number({-3600, 3600}));
  return pose;
}

TriangleMesh import_named(const TomlValue& name, const MeshLimits& limits,
                          std::string_view attribute) {
  const std::filesystem::path file = name.path();
  try {
    return import_mesh(file, limits, attribute);
  } catch (const InputError& error) {
    name.refuse(error.what());
  }
}

bool matches_pattern(std::string_view pattern, std::string_view name) {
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

std::vector<bool> read_excluded(const TomlTable& table, const TriangleMesh& mesh,
                                Problems* problems) {
  std::vector<bool> excluded(mesh.surfaces.size());
  const std::optional<TomlValue> patterns = table.find("exclude");
  if (!patterns) return excluded;
  for (const TomlValue& pattern : patterns->list(0, patterns_max)) {
    const std::string text = composed(pattern.text());
    bool is_unused = true;
    for (std::size_t index = 0; index < excluded.size(); ++index) {
      if (!excludes(text, mesh.surfaces[index])) continue;
      excluded[index] = true;
      is_unused = false;
    }
    if (!is_unused || problems == nullptr) continue;
    const std::string by_material = std::string(material_prefix) + text;
    const bool fits_a_material = std::ranges::any_of(
        mesh.surfaces, [&](const Surface& surface) { return excludes(by_material, surface); });
    problems->warn("unused_entry",
                   fmt::format("{}: the pattern {} in exclude matches no {}; {}", pattern.place(),
                               in_quotes(pattern.text()),
                               text.starts_with(material_prefix) ? "material" : "object",
                               fits_a_material ? "for the material, write " + in_quotes(by_material)
                                               : "fix it, or remove it"));
  }
  if (std::ranges::all_of(mesh.faces, [&](const Face& face) { return excluded[face.surface]; })) {
    patterns->refuse("exclude leaves out every object of the mesh; narrow its patterns");
  }
  return excluded;
}

}  // namespace broadside
