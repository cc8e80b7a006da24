#include <map>

#include <fmt/core.h>

#include "armor_meshes/checks/checks.hpp"
#include "armor_meshes/checks/probe.hpp"

namespace broadside {
namespace {

// Snapping to the grid can give a zero-area face this much width.
constexpr double degenerate_width_m = 2 * grid_m;
constexpr double same_plane_rad = 1e-3;

// Faces that have the same fault, and are reported as one problem.
struct FaultyFaces {
  std::uint32_t face;  // The first of them.
  std::uint32_t other_face;
  std::size_t count = 0;

  std::string faces(std::string_view adjective) const {
    return count == 1 ? fmt::format("a {} face at", adjective)
                      : fmt::format("{} {} faces, the first at", count, adjective);
  }
};

bool is_degenerate(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.corners_m;
  const double longest_m = std::max({length(b - a), length(c - b), length(a - c)});
  return 2 * length(area_vector_m2(triangle)) <= degenerate_width_m * longest_m;
}

// Finds another face in the same plane that covers this one's center.
std::optional<std::uint32_t> find_cover(std::uint32_t face, const Triangle& triangle,
                                        Probe& probe) {
  const Vec3 normal = normal_of(triangle);
  const Vec3 middle_m = middle_of(triangle);
  const auto& crossings =
      probe.crossings({middle_m - normal * touching_m, middle_m + normal * touching_m});
  if (crossings.size() < 2)
    return std::nullopt;  // After snapping, the probe may cross a sliver's neighbor instead.
  for (const Crossing& crossing : crossings) {
    if (crossing.triangle != face && length(cross(crossing.normal, normal)) <= same_plane_rad) {
      return crossing.triangle;
    }
  }
  return std::nullopt;
}

}  // namespace

void check_degenerate_faces(const Armor& armor, Problems& problems) {
  std::map<std::uint32_t, FaultyFaces> by_plate;
  for (std::uint32_t face = 0; face < armor.mesh.size(); ++face) {
    const Triangle triangle = armor.mesh.triangle(face);
    if (is_degenerate(triangle))
      ++by_plate.try_emplace(triangle.plate, FaultyFaces{face, face}).first->second.count;
  }
  for (const auto& [plate, faulty] : by_plate) {
    const Vec3 at_m = middle_of(armor.mesh.triangle(faulty.face));
    problems.warn(
        "degenerate_face",
        fmt::format("{} has {} {}, with no area; dissolve such faces",
                    armor.name_plate(faulty.face), faulty.faces("degenerate"), coordinates(at_m)),
        at_m);
  }
}

void check_doubled_faces(const Armor& armor, Problems& problems) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, FaultyFaces> by_plates;
  std::vector<bool> has_copy(armor.mesh.size());
  for (std::uint32_t face = 0; face < armor.mesh.size(); ++face) {
    if (armor.topology.original(face) != face) has_copy[armor.topology.original(face)] = true;
  }
  Probe probe(armor.mesh);
  for (std::uint32_t face = 0; face < armor.mesh.size(); ++face) {
    const Triangle triangle = armor.mesh.triangle(face);
    if (has_copy[face] || is_degenerate(triangle)) continue;
    std::uint32_t other = armor.topology.original(face);
    if (other == face && !probe.is_exhausted()) {
      other = find_cover(face, triangle, probe).value_or(face);
      if (probe.is_exhausted())
        warn_of_unfinished_search("doubled faces", middle_of(triangle), problems);
    }
    const std::uint32_t other_plate = armor.mesh.triangle(other).plate;
    // Slabs are meant to lie against their neighbors.
    if (other == face || armor.plates[triangle.plate].solid || armor.plates[other_plate].solid)
      continue;
    ++by_plates.try_emplace(std::minmax(triangle.plate, other_plate), FaultyFaces{face, other})
          .first->second.count;
  }
  for (const auto& [plates, faulty] : by_plates) {
    const Vec3 at_m = middle_of(armor.mesh.triangle(faulty.face));
    const bool is_one = plates.first == plates.second;
    problems.warn("doubled_face",
                  fmt::format("{} {} {} {}{}; delete one of the layers",
                              armor.name_plates(faulty.other_face, faulty.face),
                              is_one ? "has" : "share", faulty.faces("doubled"), coordinates(at_m),
                              is_one ? "" : ", where a shell must beat both"),
                  at_m);
  }
}

}  // namespace broadside
