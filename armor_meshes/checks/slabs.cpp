#include <map>
#include <set>

#include <fmt/core.h>

#include "armor_meshes/checks/checks.hpp"
#include "armor_meshes/checks/probe.hpp"

namespace broadside {
namespace {

// A closed body is a slab if most of it is no deeper than the first or than twice its plate's
// thickness, and this many times as wide as it is deep. A rudder is too deep, and a gun too narrow.
constexpr double any_slab_depth_m = 0.5;
constexpr double width_min_depths = 2.5;
constexpr int samples_per_body = 7;

// Faces of one plate that hang together.
class Bodies {
 public:
  explicit Bodies(const Armor& armor) : groups_(armor.mesh.size()), on_rim_(armor.mesh.size()) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> plates_and_faces;
    armor.topology.for_each_edge([&](std::span<const Side> sides) {
      plates_and_faces.clear();
      for (const Side& side : sides)
        plates_and_faces.emplace_back(armor.mesh.triangle(side.face).plate, side.face);
      std::ranges::sort(plates_and_faces);
      for (auto next = plates_and_faces.begin(); next != plates_and_faces.end();) {
        const auto first = next;
        for (; next != plates_and_faces.end() && next->first == first->first; ++next)
          groups_.join(first->second, next->second);
        if ((next - first) % 2 == 1) on_rim_[first->second] = true;
      }
    });
  }

  std::uint32_t of(std::uint32_t face) { return groups_.leader(face); }

  // The faces of each that has no rim.
  std::map<std::uint32_t, std::vector<std::uint32_t>> closed() {
    std::vector<bool> is_open(on_rim_.size());
    for (std::uint32_t face = 0; face < on_rim_.size(); ++face) {
      if (on_rim_[face]) is_open[of(face)] = true;
    }
    std::map<std::uint32_t, std::vector<std::uint32_t>> found;
    for (std::uint32_t face = 0; face < on_rim_.size(); ++face) {
      if (!is_open[of(face)]) found[of(face)].push_back(face);
    }
    return found;
  }

 private:
  Groups groups_;
  std::vector<bool> on_rim_;
};

// Measures one body from the inside.
struct Gauge {
  Bodies& bodies;
  Probe& probe;
  std::uint32_t body;
  double depth_max_m;

  // How far it is to the body's next face, or `limit_m` if that is less.
  double reach_m(Vec3 from_m, Vec3 way, double limit_m) const {
    for (const Crossing& crossing :
         probe.crossings({from_m + way * touching_m, from_m + way * limit_m})) {
      if (bodies.of(crossing.triangle) == body) return length(crossing.point_m - from_m);
    }
    return limit_m;
  }

  // The depth behind a face, if the body is like a slab there.
  std::optional<double> slab_depth_m(const Triangle& triangle) const {
    const double limit_m = depth_max_m + 2 * touching_m;
    const Vec3 middle_m = middle_of(triangle);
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

}  // namespace

void check_slabs(const Armor& armor, Problems& problems) {
  Bodies bodies(armor);
  Probe probe(armor.mesh);
  std::set<std::uint32_t> reported;
  for (const auto& [body, faces] : bodies.closed()) {
    const std::uint32_t index = armor.mesh.triangle(body).plate;
    if (armor.plates[index].solid || reported.contains(index)) continue;
    const Gauge gauge{bodies, probe, body,
                      std::max(any_slab_depth_m, 2 * armor.plates[index].thickness_mm / 1000)};
    std::vector<std::pair<double, std::uint32_t>> depths_and_faces;
    for (const std::uint32_t face : sample_by_area(armor.mesh, faces, samples_per_body)) {
      const Triangle triangle = armor.mesh.triangle(face);
      if (probe.is_spent())
        return warn_of_unfinished_search("solid slabs", middle_of(triangle), problems);
      if (const auto depth_m = gauge.slab_depth_m(triangle))
        depths_and_faces.emplace_back(*depth_m, face);
    }
    if (2 * std::ssize(depths_and_faces) < samples_per_body) continue;

    reported.insert(index);
    std::ranges::sort(depths_and_faces);
    const auto [depth_m, face] = depths_and_faces[depths_and_faces.size() / 2];
    const Vec3 at_m = middle_of(armor.mesh.triangle(face));
    problems.warn(
        "solid_slab",
        fmt::format(
            "{} is a solid slab, {:.4g} mm deep at {}, so a shell must beat it twice; give its "
            "entry under [plates] solid = true, or model it as one sheet",
            armor.name_plate(face), depth_m * 1000, coordinates(at_m)),
        at_m);
  }
}

}  // namespace broadside
