#include "server/analysis/check/ship_check.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "armor_meshes/checks/checks.hpp"
#include "common/read_file.hpp"
#include "server/analysis/check/problem_objects.hpp"
#include "server/analysis/check/rig_check.hpp"
#include "server/battle/damage/damage.hpp"
#include "server/content/mesh_keys.hpp"
#include "server/content/ships/plate_list.hpp"
#include "server/content/ships/ship_compartments.hpp"
#include "server/content/ships/solid.hpp"

namespace broadside {
namespace {

// Likely lengths run from a small boat to a little more than the longest ship ever built.
constexpr double likely_length_min_m = 8;
constexpr double likely_length_max_m = 500;

double longest_m(const Box& bounds) {
  const Vec3 size_m = bounds.size_m();
  return std::max({size_m.x, size_m.y, size_m.z});
}

std::string describe_size(const Box& bounds) {
  const Vec3 size_m = bounds.size_m();
  return fmt::format("{:.6g} by {:.6g} by {:.6g} m", size_m.x, size_m.y, size_m.z);
}

// Returns whether the mesh is within the size limit.
bool check_size(const Box& bounds, Problems& problems) {
  constexpr std::string_view hint =
      "if its units are not meters, set scale in the ship file (0.01 for centimeters, 0.001 for "
      "millimeters)";
  const double length_m = longest_m(bounds);
  if (length_m > mesh_size_max_m) {
    problems.add({Severity::error, "size",
                  fmt::format("the mesh's size is {}, and the limit is {} m across, so its faces "
                              "were not checked; {}",
                              describe_size(bounds), mesh_size_max_m, hint)});
    return false;
  }
  if (length_m < likely_length_min_m || length_m > likely_length_max_m) {
    problems.warn("size", fmt::format("a size of {} is unlikely for a ship; {}",
                                      describe_size(bounds), hint));
  }
  return true;
}

bool check_position(const Box& bounds, Problems& problems) {
  const Vec3 center_m = bounds.center_m();
  if (length(center_m) + length(bounds.size_m()) / 2 > mesh_reach_max_m) {
    problems.add(
        {Severity::error, "position",
         fmt::format("the mesh lies around {}, and the limit is {} m from the origin, so "
                     "its faces were not checked; move it there, or set offset_m in the ship file",
                     coordinates(center_m), mesh_reach_max_m),
         center_m});
    return false;
  }
  if (!bounds.padded(longest_m(bounds) / 2).holds({})) {
    problems.warn(
        "position",
        fmt::format(
            "the armor lies around {}, far from the origin, which should be amidships at the "
            "waterline; move it there, or set offset_m in the ship file",
            coordinates(center_m)),
        center_m);
  }
  return true;
}

void check_axes(const Box& bounds, Problems& problems) {
  const Vec3 size_m = bounds.size_m();
  // A single plate that faces the bow is not a ship with the wrong axes.
  if (longest_m(bounds) <= 2 * size_m.z || size_m.z == 0) return;
  const bool is_upright = size_m.y > size_m.x;
  problems.warn("axes",
                fmt::format("the armor is longest along {}, but the bow should point to +z "
                            "and the masts to +y; set up and bow in the ship file, as in {}",
                            is_upright ? "y" : "x",
                            is_upright ? R"(up = "+z" and bow = "-y")" : R"(bow = "+x")"));
}

// `triangle_at` gives each of `check.triangles` triangles.
template <class TriangleAt>
void measure(TriangleAt triangle_at, std::span<const Plate> plates, const Inspection& inspection,
             ShipCheck& check) {
  for (std::size_t i = 0; i < plates.size(); ++i)
    check.plates.push_back({plates[i], inspection.sources[i]});
  for (std::size_t i = 0; i < check.triangles; ++i) {
    const Triangle triangle = triangle_at(i);
    const double area_m2 = length(area_vector_m2(triangle));
    check.area_m2 += area_m2;
    check.plates[triangle.plate].area_m2 += area_m2;
    ++check.plates[triangle.plate].triangles;
    for (const Vec3 corner_m : triangle.corners_m) check.bounds.add(corner_m);
  }
  std::ranges::stable_sort(check.plates, std::greater(),
                           [](const CheckedPlate& row) { return row.plate.thickness_mm; });
}

std::vector<Vitals> find_citadel(std::span<const Compartment> compartments,
                                 const ExactMesh& armor) {
  std::vector<Vitals> citadel;
  for (const Compartment& space : compartments) {
    if (damage_class_in(space.kind) != DamageClass::citadel || space.volume_m3 < volume_min_m3)
      continue;
    if (lies_outside(space, armor) || longest_m(space.box) > mesh_size_max_m) continue;
    citadel.push_back({space.name, space.mesh ? *space.mesh : ExactMesh(box_triangles(space.box))});
  }
  return citadel;
}

void check_armor(const Armor& armor, const Calibers& calibers,
                 std::span<const Compartment> compartments, Problems& problems) {
  check_degenerate_faces(armor, problems);
  check_doubled_faces(armor, problems);
  check_slabs(armor, problems);
  check_symmetry(armor, problems);
  const std::vector<Vec3> cracks_m = check_seams(armor, calibers, problems);
  check_armor_gaps(armor, calibers, find_citadel(compartments, armor.mesh), cracks_m, problems);
}

bool check_bounds(const Box& bounds, Problems& problems) {
  check_axes(bounds, problems);
  return check_size(bounds, problems) && check_position(bounds, problems);
}

}  // namespace

bool names_a_mesh(std::string_view word) {
  const std::filesystem::path file(word);
  if (!file.has_extension() || has_extension(file, ".toml")) return false;
  std::error_code error;  // A ship's name may hold a dot too, as in "mk.2".
  return std::filesystem::exists(file, error) ||
         std::ranges::any_of(Names{".glb", ".gltf", ".obj", ".stl", ".fbx"},
                             [&](std::string_view known) { return has_extension(file, known); });
}

AssetIndex index_of_kind(std::string kind, const ContentSource& source) {
  std::vector<std::filesystem::path> roots;
  for (const auto& root : {source.bundled_dir, source.content_dir}) {
    if (root) roots.push_back(*root);
  }
  return {std::move(kind), roots};
}

ShipCheck check_ship(std::string_view name_or_path, const ContentSource& source,
                     std::optional<double> fallback_mm) {
  Library library(source);
  ShipCheck check = check_ship(name_or_path, library, source, fallback_mm);
  library.require_overrides_used();
  return check;
}

ShipCheck check_ship(std::string_view name_or_path, Library& library, const ContentSource& source,
                     std::optional<double> fallback_mm) {
  Inspection inspection{fallback_mm};
  const ShipClass ship = library.inspect_ship(name_or_path, inspection);
  const ExactMesh armor = whole_armor(ship);
  ShipCheck check{
      .triangles = armor.size(), .compartments = ship.compartments, .turrets = ship.turrets};
  measure([&](std::size_t i) { return armor.triangle(i); }, ship.plates, inspection, check);
  check_bounds(check.bounds, inspection.problems);
  Calibers calibers{library.calibers_mm(), {&ship.openings(std::nullopt)}};
  for (std::uint32_t turret = 0; turret < ship.turrets.size(); ++turret) {
    calibers.openings.push_back(&ship.openings(turret));
  }
  const Armor connected{armor, ship.plates};
  check_armor(connected, calibers, ship.compartments, inspection.problems);
  check_rig(ship, connected, inspection.problems);
  check.problems = inspection.problems.list();
  if (std::ranges::any_of(check.problems, may_have_objects)) {
    const std::filesystem::path file = index_of_kind("ship", source).locate(name_or_path);
    name_objects_of_ship(file, library, source.mesh_limits, armor, check.problems);
  }
  return check;
}

ShipCheck check_mesh(const std::filesystem::path& file, const ContentSource& source,
                     std::optional<double> fallback_mm) {
  Inspection inspection{fallback_mm};
  const TriangleMesh mesh = import_mesh(file, source.mesh_limits);
  PlateTable table(file);
  PlateList plates(mesh, table, &inspection);
  std::vector<Triangle> triangles;
  triangles.reserve(mesh.faces.size());
  for (const Face& face : mesh.faces) {
    if (!is_marked_as_armor(mesh, mesh.surfaces[face.surface]) || !plates.has_plate(face)) continue;
    triangles.push_back(triangle_of(mesh, face, plates.index_of(face)));
  }
  if (triangles.empty()) {
    refuse_file(file,
                "has only compartments and faces of 0 mm; add an object for the hull's plates");
  }
  ShipCheck check{.triangles = triangles.size()};
  measure([&](std::size_t i) { return triangles[i]; }, plates.all(), inspection, check);
  const Library library(source);
  ExactMesh armor;
  if (check_bounds(check.bounds, inspection.problems)) {
    plates.turn_slabs_outward(triangles);
    const ShipClass ship{.armor = ExactMesh(std::exchange(triangles, {})), .plates = plates.all()};
    check_armor({ship.armor, ship.plates}, {library.calibers_mm(), {&ship.openings(std::nullopt)}},
                {}, inspection.problems);
    armor = ship.armor;
  }
  check.problems = inspection.problems.list();
  name_objects(mesh, {}, armor, check.problems);
  return check;
}

MapCheck check_map(std::string_view name_or_path, const Library& library) {
  Inspection inspection;
  Map map = library.inspect_map(name_or_path, inspection);
  return {std::move(map), inspection.problems.list()};
}

double likely_scale(const Box& bounds) {
  const double length_m = longest_m(bounds);
  if (length_m <= mesh_size_max_m) return 1;
  double scale = 0.01;
  while (length_m * scale > likely_length_max_m) scale /= 10;
  return scale;
}

}  // namespace broadside
