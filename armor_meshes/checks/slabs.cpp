#include <map>
#include <set>

#include <fmt/format.h>

#include "armor_meshes/checks/checks.hpp"
#include "armor_meshes/checks/probe.hpp"
#include "common/text.hpp"

namespace broadside {
namespace {

// A closed body is a slab if most of it is no deeper than `any_slab_depth_m` or twice its plate's
// thickness, and at least `width_min_depths` times as wide as it is deep. A rudder is too deep, and
// a gun is too narrow.
constexpr double any_slab_depth_m = 0.5;
constexpr double width_min_depths = 2.5;
constexpr int samples_per_body = 7;

// Measures one body from the inside.
struct SlabMeasurer {
  const Bodies& bodies;
  Probe& probe;
  std::uint32_t body;
  std::span<const Plate> plates;

  // How far it is to the body's next face, or `limit_m` if that is less.
  double reach_m(Vec3 from_m, Vec3 way, double limit_m) const {
    for (const Crossing& crossing :
         probe.crossings({from_m + way * touching_m, from_m + way * limit_m})) {
      if (bodies.body_of(crossing.triangle) == body) return length(crossing.point_m - from_m);
    }
    return limit_m;
  }

  // The depth behind a face, if the body is like a slab there.
  std::optional<double> slab_depth_m(const Triangle& triangle) const {
    const double depth_max_m =
        std::max(any_slab_depth_m, 2 * plates[triangle.plate].thickness_mm / 1000);
    const double limit_m = depth_max_m + 2 * touching_m;
    const Vec3 middle_m = centroid_of(triangle);
    const Vec3 normal = normal_of(triangle);
    const double before_m = reach_m(middle_m, normal, limit_m);
    const double behind_m = reach_m(middle_m, -normal, limit_m);
    const double depth_m = std::min(before_m, behind_m);
    if (depth_m == limit_m) return std::nullopt;

    const Vec3 core_m = middle_m + normal * ((before_m < behind_m ? depth_m : -depth_m) / 2);
    const Vec3 u = direction(triangle.corners_m[1] - triangle.corners_m[0]);
    const Vec3 v = cross(normal, u);
    const double width_m = width_min_depths * depth_m;
    for (const Vec3 way : {u, v, direction(u + v), direction(u - v)}) {
      if (reach_m(core_m, way, width_m) + reach_m(core_m, -way, width_m) < width_m)
        return std::nullopt;
    }
    return depth_m;
  }
};

std::string describe_slab(const Armor& armor, const std::set<std::uint32_t>& plates,
                          std::uint32_t face, double depth_m) {
  const std::string where =
      fmt::format("{:.4g} mm deep at {}, so a shell must beat it twice", depth_m * 1000,
                  coordinates(centroid_of(armor.mesh.triangle(face))));
  if (plates.size() == 1) {
    return fmt::format(
        "{} is a solid slab, {}; give its entry under [plates] solid = true, or model it as one "
        "sheet",
        armor.name_plate(face), where);
  }
  std::vector<std::string> names;
  names.reserve(plates.size());
  for (const std::uint32_t plate : plates) names.push_back(in_quotes(armor.plates[plate].name));
  return fmt::format(
      "plates {} together are a solid slab, {}; give each one's entry under [plates] solid = true, "
      "or model it as one sheet",
      fmt::join(names, " and "), where);
}

}  // namespace

void check_slabs(const Armor& armor, Problems& problems) {
  const Bodies& bodies = armor.bodies;
  Probe probe(armor.mesh);
  std::set<std::set<std::uint32_t>> reported;
  std::map<std::uint32_t, std::vector<std::uint32_t>> closed;
  for (std::uint32_t face = 0; face < armor.mesh.size(); ++face) {
    if (bodies.is_closed(face)) closed[bodies.body_of(face)].push_back(face);
  }
  for (const auto& [body, faces] : closed) {
    std::set<std::uint32_t> plates;
    for (const std::uint32_t face : faces) plates.insert(armor.mesh.triangle(face).plate);
    const auto is_marked = [&](std::uint32_t plate) { return armor.plates[plate].solid; };
    if (std::ranges::all_of(plates, is_marked) || reported.contains(plates)) continue;
    const SlabMeasurer measurer{bodies, probe, body, armor.plates};
    std::vector<std::pair<double, std::uint32_t>> depths_and_faces;
    for (const std::uint32_t face : sample_by_area(armor.mesh, faces, samples_per_body)) {
      const Triangle triangle = armor.mesh.triangle(face);
      if (probe.is_exhausted())
        return warn_of_unfinished_search("solid slabs", centroid_of(triangle), problems);
      if (const auto depth_m = measurer.slab_depth_m(triangle))
        depths_and_faces.emplace_back(*depth_m, face);
    }
    if (2 * std::ssize(depths_and_faces) < samples_per_body) continue;

    reported.insert(plates);
    std::ranges::sort(depths_and_faces);
    const auto [depth_m, face] = depths_and_faces[depths_and_faces.size() / 2];
    problems.add({.kind = "solid_slab",
                  .message = describe_slab(armor, plates, face, depth_m),
                  .at_m = centroid_of(armor.mesh.triangle(face)),
                  .faces = {face}});
  }
}

}  // namespace broadside
