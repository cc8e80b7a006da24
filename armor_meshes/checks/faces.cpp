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

// Finds another face in the same plane that covers a point of this one.
std::optional<std::uint32_t> find_cover(std::uint32_t face, Vec3 point_m, Vec3 normal,
                                        Probe& probe) {
  const auto& crossings =
      probe.crossings({point_m - normal * touching_m, point_m + normal * touching_m});
  if (crossings.size() < 2)
    return std::nullopt;  // After snapping, the probe may cross a sliver's neighbor instead.
  for (const Crossing& crossing : crossings) {
    if (crossing.triangle != face && length(cross(crossing.normal, normal)) <= same_plane_rad) {
      return crossing.triangle;
    }
  }
  return std::nullopt;
}

// Estimates the covered share of a face whose center is covered, from the centers of its quarters.
double covered_share(std::uint32_t face, const Triangle& triangle, Probe& probe) {
  const auto covered = std::ranges::count_if(triangle.corners_m, [&](Vec3 corner_m) {
    return find_cover(face, mix(centroid_of(triangle), corner_m, 0.5), normal_of(triangle), probe)
        .has_value();
  });
  return static_cast<double>(1 + covered) / 4;
}

// Tells parts that merely touch, such as a deckhouse and the deck, from layers. A part is a closed
// body, or else a sheet. A closed body has under half of its area in any one plane, so a part with
// more than that covered is a layer.
class Contacts {
 public:
  explicit Contacts(const Armor& armor) : armor_(armor) {}

  void cover(std::uint32_t face, std::uint32_t other, double area_m2) {
    covered_m2_[{part_of(face), part_of(other)}] += area_m2;
    parts_.try_emplace(part_of(face));
    parts_.try_emplace(part_of(other));
  }

  // Call it once, after the last `cover`.
  void measure_parts() {
    if (parts_.empty()) return;
    for (std::uint32_t face = 0; face < armor_.mesh.size(); ++face) {
      const auto found = parts_.find(part_of(face));
      const Triangle triangle = armor_.mesh.triangle(face);
      if (found == parts_.end() || is_degenerate(triangle)) continue;
      Part& part = found->second;
      if (part.area_m2 == 0) part.normal = normal_of(triangle);
      part.area_m2 += length(area_vector_m2(triangle));
      part.is_flat &= length(cross(part.normal, normal_of(triangle))) <= same_plane_rad;
    }
  }

  bool merely_touch(std::uint32_t face, std::uint32_t other) const {
    const std::uint32_t part = part_of(face);
    const std::uint32_t other_part = part_of(other);
    if (parts_.at(part).is_flat && parts_.at(other_part).is_flat) return false;
    if (is_mostly_covered(part, other_part) || is_mostly_covered(other_part, part)) return false;
    // Two boxes that were joined into one part meet back to back.
    return part != other_part ||
           dot(normal_of(armor_.mesh.triangle(face)), normal_of(armor_.mesh.triangle(other))) < 0;
  }

 private:
  struct Part {
    double area_m2 = 0;
    Vec3 normal;
    bool is_flat = true;
  };

  std::uint32_t part_of(std::uint32_t face) const {
    const Bodies& bodies = armor_.bodies;
    return bodies.is_closed(face) ? bodies.body_of(face) : bodies.sheet_of(face);
  }

  bool is_mostly_covered(std::uint32_t part, std::uint32_t by) const {
    const auto found = covered_m2_.find({part, by});
    return found != covered_m2_.end() && 2 * found->second > parts_.at(part).area_m2;
  }

  const Armor& armor_;
  std::map<std::uint32_t, Part> parts_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, double> covered_m2_;
};

}  // namespace

void check_degenerate_faces(const Armor& armor, Problems& problems) {
  std::map<std::uint32_t, FaultyFaces> by_plate;
  for (std::uint32_t face = 0; face < armor.mesh.size(); ++face) {
    const Triangle triangle = armor.mesh.triangle(face);
    if (is_degenerate(triangle))
      ++by_plate.try_emplace(triangle.plate, FaultyFaces{face, face}).first->second.count;
  }
  for (const auto& [plate, faulty] : by_plate) {
    const Vec3 at_m = centroid_of(armor.mesh.triangle(faulty.face));
    problems.add(
        {Severity::warning,
         "degenerate_face",
         fmt::format("{} has {} {}, with no area; dissolve such faces",
                     armor.name_plate(faulty.face), faulty.faces("degenerate"), coordinates(at_m)),
         at_m,
         {},
         {faulty.face}});
  }
}

void check_doubled_faces(const Armor& armor, Problems& problems) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> overlaps;
  Contacts contacts(armor);
  std::vector<bool> has_copy(armor.mesh.size());
  for (std::uint32_t face = 0; face < armor.mesh.size(); ++face) {
    if (armor.topology.original(face) != face) has_copy[armor.topology.original(face)] = true;
  }
  Probe probe(armor.mesh);
  for (std::uint32_t face = 0; face < armor.mesh.size(); ++face) {
    const Triangle triangle = armor.mesh.triangle(face);
    if (has_copy[face] || is_degenerate(triangle)) continue;
    std::uint32_t other = armor.topology.original(face);
    const bool is_copy = other != face;
    double share = 1;
    if (!is_copy && !probe.is_exhausted()) {
      other = find_cover(face, centroid_of(triangle), normal_of(triangle), probe).value_or(face);
      if (other != face) share = covered_share(face, triangle, probe);
      if (probe.is_exhausted())
        warn_of_unfinished_search("doubled faces", centroid_of(triangle), problems);
    }
    const std::uint32_t other_plate = armor.mesh.triangle(other).plate;
    // Slabs are meant to lie against their neighbors.
    if (other == face || armor.plates[triangle.plate].solid || armor.plates[other_plate].solid)
      continue;
    overlaps.emplace_back(face, other);
    const double area_m2 = share * length(area_vector_m2(triangle));
    contacts.cover(face, other, area_m2);
    if (is_copy) contacts.cover(other, face, area_m2);
  }
  contacts.measure_parts();

  std::map<std::pair<std::uint32_t, std::uint32_t>, FaultyFaces> by_plates;
  for (const auto& [face, other] : overlaps) {
    if (contacts.merely_touch(face, other)) continue;
    const std::pair<std::uint32_t, std::uint32_t> plates =
        std::minmax({armor.mesh.triangle(face).plate, armor.mesh.triangle(other).plate});
    ++by_plates.try_emplace(plates, FaultyFaces{face, other}).first->second.count;
  }
  for (const auto& [plates, faulty] : by_plates) {
    const Vec3 at_m = centroid_of(armor.mesh.triangle(faulty.face));
    const bool is_one = plates.first == plates.second;
    problems.add({Severity::warning,
                  "doubled_face",
                  fmt::format("{} {} {} {}{}; delete one of the layers",
                              armor.name_plates(faulty.other_face, faulty.face),
                              is_one ? "has" : "share", faulty.faces("doubled"), coordinates(at_m),
                              is_one ? "" : ", where a shell must beat both"),
                  at_m,
                  {},
                  {faulty.face, faulty.other_face}});
  }
}

}  // namespace broadside
