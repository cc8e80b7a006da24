#include <map>
#include <set>

#include <fmt/format.h>

#include "armor_meshes/checks/checks.hpp"
#include "armor_meshes/checks/probe.hpp"
#include "common/text.hpp"

// Artists model one side and mirror it, and an export can leave the mirror out. A ship may also be
// asymmetric by design, as a carrier's island is, so only long sheets and those at the waterline
// count.
namespace broadside {
namespace {

// A point this near to the plane x = 0 is on the centerline, and a plate this near to a point's
// mirror image is its counterpart.
constexpr double mirror_tolerance_m = 0.25;

// These are shares of the ship's length.
constexpr double long_sheet_share = 0.25;
constexpr double waterline_sheet_share = 0.15;

constexpr int samples_per_sheet = 9;
constexpr std::size_t plates_named_max = 5;

constexpr std::string_view mirror_fix =
    "apply the Mirror modifier, or export with modifiers applied";

// Returns 1 for a box that lies wholly to port, -1 for one wholly to starboard, and otherwise 0.
int side_of(const Box& box) {
  return static_cast<int>(box.max_m.x > mirror_tolerance_m) -
         static_cast<int>(box.min_m.x < -mirror_tolerance_m);
}

std::string_view side_name(int side) { return side > 0 ? "port" : "starboard"; }

Vec3 mirror_image(Vec3 v) { return {-v.x, v.y, v.z}; }

// A lone plate is not half a ship, so there must be a bottom, a side and a deck.
void check_half_hull(const Armor& armor, int side, Problems& problems) {
  const Box& bounds = armor.mesh.bounds();
  const Vec3 size_m = bounds.size_m();
  const double inner_x_m = side > 0 ? bounds.min_m.x : bounds.max_m.x;
  if (std::abs(inner_x_m) > mirror_tolerance_m) return;
  const Vec3 inside_m{side * size_m.x / 10, bounds.min_m.y + size_m.y / 10, bounds.center_m().z};
  Problem problem{.kind = "missing_half", .at_m = inside_m};
  std::vector<Crossing> found;
  for (const Vec3 way_m : {Vec3{side * size_m.x, 0, 0}, {0, size_m.y, 0}, {0, -size_m.y, 0}}) {
    armor.mesh.find_crossings({inside_m, inside_m + way_m}, found);
    if (found.empty()) return;
    problem.faces.push_back(found.back().triangle);
  }
  problem.message = fmt::format("all the armor is to {}, so the ship's {} half is missing; {}",
                                side_name(side), side_name(-side), mirror_fix);
  problems.add(std::move(problem));
}

// Whether armor surrounds the centerline amidships, as a hull does and loose plates do not.
bool has_hull(const ExactMesh& mesh) {
  const Box& bounds = mesh.bounds();
  const Vec3 size_m = bounds.size_m();
  const std::array<Vec3, 4> ways_m{
      {{size_m.x, 0, 0}, {-size_m.x, 0, 0}, {0, size_m.y, 0}, {0, -size_m.y, 0}}};
  return std::ranges::any_of(std::array{0.1, 0.3, 0.5}, [&](double height_share) {
    const Vec3 inside_m{0, bounds.min_m.y + height_share * size_m.y, bounds.center_m().z};
    return std::ranges::all_of(ways_m, [&](Vec3 way_m) {
      return mesh.count_crossings({inside_m, inside_m + way_m}) > 0;
    });
  });
}

// Returns the faces of each sheet that lies on one side, and is large enough to need a counterpart.
std::map<std::uint32_t, std::vector<std::uint32_t>> find_one_sided_sheets(const Armor& armor) {
  // A fine mesh has far fewer sheets than faces, so there is one box for each sheet. A sheet's
  // number is that of its first face.
  std::vector<std::uint32_t> box_of(armor.mesh.size());
  std::vector<Box> boxes;
  for (std::uint32_t face = 0; face < armor.mesh.size(); ++face) {
    const std::uint32_t sheet = armor.bodies.sheet_of(face);
    box_of[face] = sheet == face ? static_cast<std::uint32_t>(boxes.size()) : box_of[sheet];
    if (sheet == face) boxes.emplace_back();
    for (const Vec3 corner_m : armor.mesh.triangle(face).corners_m)
      boxes[box_of[face]].add(corner_m);
  }
  std::map<std::uint32_t, std::vector<std::uint32_t>> sheets;
  for (std::uint32_t face = 0; face < armor.mesh.size(); ++face) {
    const Box& box = boxes[box_of[face]];
    const double share = box.min_m.y <= 0 ? waterline_sheet_share : long_sheet_share;
    if (side_of(box) != 0 && box.size_m().z >= share * armor.mesh.bounds().size_m().z)
      sheets[armor.bodies.sheet_of(face)].push_back(face);
  }
  return sheets;
}

bool has_counterpart(const Armor& armor, std::uint32_t face, Probe& probe) {
  const Triangle triangle = armor.mesh.triangle(face);
  const Plate& plate = armor.plates[triangle.plate];
  const Vec3 image_m = mirror_image(centroid_of(triangle));
  const Vec3 step_m = mirror_image(normal_of(triangle)) * mirror_tolerance_m;
  return std::ranges::any_of(
      probe.crossings({image_m - step_m, image_m + step_m}), [&](const Crossing& crossing) {
        return armor.plates[crossing.plate].thickness_mm == plate.thickness_mm;
      });
}

void warn_of_lone_sheets(const Armor& armor, int side, const std::vector<std::uint32_t>& faces,
                         Problems& problems) {
  std::set<std::string> names;
  for (const std::uint32_t face : faces) {
    if (names.size() < plates_named_max)
      names.insert(in_quotes(armor.plates[armor.mesh.triangle(face).plate].name));
  }
  const Vec3 at_m = centroid_of(armor.mesh.triangle(faces.front()));
  problems.add({.kind = "missing_half",
                .message = fmt::format(
                    "armor of {} {} is only to {}, as at {}, so its {} half is missing; {}",
                    names.size() == 1 ? "plate" : "plates", fmt::join(names, " and "),
                    side_name(side), coordinates(at_m), side_name(-side), mirror_fix),
                .at_m = at_m,
                .faces = faces});
}

}  // namespace

void check_symmetry(const Armor& armor, Problems& problems) {
  const Box& bounds = armor.mesh.bounds();
  if (bounds.size_m().z < std::max(bounds.size_m().x, bounds.size_m().y)) return;
  if (const int side = side_of(bounds); side != 0) return check_half_hull(armor, side, problems);
  // Without a centerline near x = 0, there is nothing to compare.
  if (std::abs(bounds.center_m().x) > bounds.size_m().x / 4 || !has_hull(armor.mesh)) return;

  Probe probe(armor.mesh);
  std::map<int, std::vector<std::uint32_t>> lone_by_side;  // One face of each sheet.
  for (const auto& [sheet, faces] : find_one_sided_sheets(armor)) {
    const std::vector<std::uint32_t> samples = sample_by_area(armor.mesh, faces, samples_per_sheet);
    if (samples.empty()) continue;
    const Vec3 at_m = centroid_of(armor.mesh.triangle(samples.front()));
    if (probe.is_exhausted()) return warn_of_unfinished_search("missing halves", at_m, problems);
    if (std::ranges::none_of(
            samples, [&](std::uint32_t face) { return has_counterpart(armor, face, probe); }))
      lone_by_side[at_m.x > 0 ? 1 : -1].push_back(samples.front());
  }
  for (const auto& [side, faces] : lone_by_side) warn_of_lone_sheets(armor, side, faces, problems);
}

}  // namespace broadside
