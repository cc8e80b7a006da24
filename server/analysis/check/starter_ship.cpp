#include "server/analysis/check/starter_ship.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include <fmt/core.h>

#include "common/read_file.hpp"
#include "common/text.hpp"
#include "common/write_file.hpp"
#include "server/content/mesh_keys.hpp"
#include "server/content/ships/holes.hpp"
#include "server/content/ships/plate_table.hpp"
#include "server/content/ships/ship_compartments.hpp"
#include "server/content/ships/solid.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

namespace fs = std::filesystem;

std::string toml_point(Vec3 point_m) { return toml_vector(rounded_point(point_m, 100)); }

// The mesh's own name is kept even if it is a link, since its extension gives its format.
std::string path_between(const fs::path& file, const fs::path& mesh_file) {
  std::error_code error;
  const fs::path folder =
      fs::proximate(fs::absolute(mesh_file).parent_path(), fs::absolute(file).parent_path(), error);
  std::string path = (folder / mesh_file.filename()).lexically_normal().string();
  if (error || path != printable(path) || path.find('\\') != path.npos) {
    refuse_file(mesh_file,
                "its path cannot be written in a ship file; rename it without backslashes, control "
                "characters or invalid UTF-8");
  }
  return path;
}

// The guns of the bundled ships, each for ships up to a length.
struct Armament {
  double length_max_m;
  std::string_view shells;
  double reload_s;
  double range_max_m;
  std::string_view dispersion;
};
constexpr auto main_guns = std::to_array<Armament>({
    {150, R"("fletcher_ap", "fletcher_he")", 4, 13'000, "slope = 0.0075, base_m = 15"},
    {220, R"("baltimore_ap", "baltimore_he")", 10, 16'000, "slope = 0.0069, base_m = 33"},
    {255, R"("bismarck_ap", "bismarck_he")", 26, 21'000, "slope = 0.01, base_m = 60"},
    {INFINITY, R"("iowa_ap", "iowa_he")", 30, 23'000, "slope = 0.01, base_m = 60"},
});
constexpr Armament secondary_guns{0, R"("iowa_secondary")", 8, 6000, "slope = 0.02, base_m = 30"};

bool contains_word(std::string_view name, std::string_view word) {
  return lowered(name).find(word) != std::string::npos;
}

double to_two_digits(double value) {
  return parse_number<double>(fmt::format("{:.1e}", value)).value();
}

// It guesses only the values without which the mesh would not load.
Placement guess_placement(const Box& bounds) {
  Placement placement{.scale = likely_scale(bounds)};
  const Vec3 center_m = bounds.center_m() * placement.scale;
  if (length(center_m) + mesh_size_max_m > mesh_reach_max_m) placement.offset_m = -center_m;
  return placement;
}

std::string placement_lines(const Placement& placement) {
  std::string text;
  if (placement.scale != 1) {
    text += fmt::format("scale = {:g}  # Meters to each of the mesh's units. A guess.\n",
                        placement.scale);
  }
  if (placement.offset_m != Vec3{}) {
    text += fmt::format("offset_m = {}  # Brings the waterline amidships to the origin.\n",
                        toml_point(placement.offset_m));
  }
  return text;
}

std::optional<double> thickness_mm_of(const Surface& surface, PlateTable& table,
                                      std::optional<double> fallback_mm) {
  try {
    return table.plate_of(surface, fallback_mm).plate.thickness_mm;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// An attribute is used only if faces need a thickness, and its name says that it holds one.
std::string guess_attribute(const TriangleMesh& mesh, const ShipCheck& check) {
  if (std::ranges::count(check.plates, ThicknessSource::none, &CheckedPlate::source) == 0)
    return {};
  for (const std::string& name : mesh.attributes) {
    if (contains_word(name, "armo") || contains_word(name, "thick")) return name;
  }
  return {};
}

std::string attribute_lines(const TriangleMesh& mesh, const std::string& used) {
  if (!used.empty()) {
    return fmt::format("thickness_attribute = {}  # If it holds ids, add [thickness_ids].\n",
                       toml_string(used));
  }
  std::string text;
  for (const std::string& name : mesh.attributes) {
    text += fmt::format("# thickness_attribute = {}\n", toml_string(name));
  }
  return text;
}

// Returns the material's name, unless an entry for it would override other faces' thickness.
std::string key_for(const Surface& surface, const std::set<std::string>& stated_materials) {
  return stated_materials.contains(surface.material) ? surface.object : plate_name_of(surface);
}

// The placeholder is "*", which never overrides a thickness that is later added to the mesh.
// Only a thickness that cannot be read gets an entry of its own.
std::string plate_lines(const TriangleMesh& mesh, PlateTable& table, const ShipCheck& check) {
  const auto given =
      std::ranges::find(check.plates, ThicknessSource::option, &CheckedPlate::source);
  const std::string value = given != check.plates.end()
                                ? fmt::format("{}", given->plate.thickness_mm)
                                : fmt::format("{}  # A placeholder.", placeholder_mm);
  std::set<std::string> stated_materials;
  for (const Surface& surface : mesh.surfaces) {
    if (thickness_mm_of(surface, table, {})) stated_materials.insert(surface.material);
  }
  std::set<std::string> lines;
  for (const Surface& surface : mesh.surfaces) {
    if (!is_marked_as_armor(mesh, surface) || thickness_mm_of(surface, table, {})) continue;
    const std::string name = key_for(surface, stated_materials);
    const bool is_missing = thickness_mm_of(surface, table, placeholder_mm).has_value();
    if (is_missing) lines.insert(fmt::format("\"*\" = {}\n", value));
    if (name.empty()) continue;
    lines.insert(fmt::format("{}{} = {}\n", is_missing ? "# " : "", toml_string(name), value));
  }
  if (lines.empty()) return {};
  std::string text =
      "\n[plates]  # In mm, by material or object. \"*\" is for all that have none.\n";
  for (const std::string& line : lines) text += line;
  return text;
}

std::string battery_lines(const std::string& name, const Armament& guns) {
  const bool is_bare =
      std::ranges::all_of(name, [](char letter) { return letter >= 'a' && letter <= 'z'; });
  const std::string header = fmt::format("\n[batteries.{}]\n", is_bare ? name : toml_string(name));
  if (contains_word(name, "torpedo") || contains_word(name, "tube")) {
    return header + "shells = [\"fletcher_torpedo\"]\nreload_s = 90\n";
  }
  const bool is_secondary = contains_word(name, "secondar");
  const Armament& chosen = is_secondary ? secondary_guns : guns;
  return fmt::format("{}{}shells = [{}]\nreload_s = {}\nrange_max_m = {}\ndispersion = {{ {} }}\n",
                     header, is_secondary ? "secondary = true\n" : "", chosen.shells,
                     chosen.reload_s, chosen.range_max_m, chosen.dispersion);
}

std::string gun_lines(const TriangleMesh& mesh, double length_m) {
  const Armament& guns =
      *std::ranges::lower_bound(main_guns, length_m, {}, &Armament::length_max_m);
  std::string main;
  std::string others;
  std::set<std::string> seen;
  for (const MeshTurret& turret : mesh.turrets) {
    const std::string name = battery_of(turret);
    if (!seen.insert(lowered(name)).second) continue;
    (equals_ignoring_case(name, "main") ? main : others) += battery_lines(name, guns);
  }
  if (!seen.empty()) return main + others;
  return "\n# The mesh has no turrets. Give each an empty named \"muzzle\" for each gun, as a "
         "child.\n";
}

// Returns the closed object that fills the most of the hull, if one runs half its length.
std::optional<std::string> find_hull_object(const TriangleMesh& mesh, double length_m) {
  std::map<std::string, std::vector<Triangle>> objects;
  for (const Face& face : mesh.faces) {
    const Surface& surface = mesh.surfaces[face.surface];
    if (!surface.turret && !surface.object.empty())
      objects[surface.object].push_back(triangle_of(mesh, face));
  }
  std::optional<std::string> largest;
  double largest_m3 = length_m * length_m * length_m / 2000;  // Less is a slab or a shaft.
  for (auto& [name, triangles] : objects) {
    close_small_holes(triangles);
    const ExactMesh shape(triangles);
    if (shape.bounds().size_m().z < length_m / 2) continue;
    const Solid solid(shape);
    if (solid.find_open_edge() || solid.volume_m3() <= largest_m3) continue;
    largest = name;
    largest_m3 = solid.volume_m3();
  }
  return largest;
}

// Shells do damage only in compartments, so a mesh that marks none is given one.
std::string compartment_lines(const TriangleMesh& mesh, const Box& bounds) {
  const auto is_inside = [&](const Surface& surface) {
    return surface.compartment && kind_of(mesh.compartments[*surface.compartment]);
  };
  if (std::ranges::any_of(mesh.surfaces, is_inside)) return {};
  const std::string header =
      "\n[compartments.hull]  # A guess, as the mesh marks none. Shells do damage only in these.\n"
      "kind = \"hull\"\n";
  const Vec3 size_m = bounds.size_m();
  const Box all = bounds_of(mesh.vertices);
  const bool is_loadable = length(all.size_m()) < mesh_size_max_m &&
                           length(all.center_m()) + mesh_size_max_m < mesh_reach_max_m;
  if (const auto object = is_loadable ? find_hull_object(mesh, size_m.z) : std::nullopt) {
    return fmt::format("{}object = {}\nis_armor = true\n", header, toml_string(*object));
  }
  // A hull narrows toward its ends, and its depth is about 0.6 of its beam.
  const Vec3 inset_m{0.15 * size_m.x, 0, 0.2 * size_m.z};
  Vec3 top_m = bounds.max_m - inset_m;
  top_m.y = std::min(top_m.y, bounds.min_m.y + 0.6 * size_m.x);
  return fmt::format("{}box_m = [{}, {}]\n", header, toml_point(bounds.min_m + inset_m),
                     toml_point(top_m));
}

// The factors fit the bundled ships. A single plate has no inside, and stays a target.
std::string fighting_lines(const TriangleMesh& mesh, const Box& bounds) {
  const Vec3 size_m = bounds.size_m();
  if (std::min({size_m.x, size_m.y, size_m.z}) < 0.1) return {};
  const double length_m = std::max(size_m.x, size_m.z);
  return fmt::format(
      "hit_points = {}  # This and the figures below are guesses for a length of {:.0f} m.\n"
      "\n[handling]\nspeed_max_mps = {}\nturning_radius_m = {}\n{}{}",
      to_two_digits(std::max(100.0, 1.1 * length_m * length_m)), length_m,
      to_two_digits(std::min(17.0, 1.6 * std::sqrt(length_m))),
      to_two_digits(std::max(10.0, 3.3 * length_m)), gun_lines(mesh, length_m),
      compartment_lines(mesh, bounds));
}

}  // namespace

void write_starter_ship(const fs::path& file, const fs::path& mesh_file, const ShipCheck& check) {
  if (!has_extension(file, ".toml")) {
    refuse_file(file, "is not a valid name for a ship file; end it in .toml");
  }
  TriangleMesh mesh = import_mesh(mesh_file);
  const std::string attribute = guess_attribute(mesh, check);
  if (!attribute.empty()) mesh = import_mesh(mesh_file, {}, attribute);
  const Placement placement = guess_placement(check.bounds);
  for (Vec3& vertex : mesh.vertices) vertex = placement.ours_from_file(vertex);
  Box bounds;
  for (const Vec3 corner : {check.bounds.min_m, check.bounds.max_m})
    bounds.add(placement.ours_from_file(corner));
  PlateTable table(mesh_file);
  const std::string text =
      fmt::format("format = 1\nmesh = {}\n{}{}{}{}", toml_string(path_between(file, mesh_file)),
                  placement_lines(placement), attribute_lines(mesh, attribute),
                  fighting_lines(mesh, bounds), plate_lines(mesh, table, check));
  write_file(file, text, IfExists::refuse);
}

}  // namespace broadside
