#include "server/content/ships/solid.hpp"

#include <algorithm>

#include "armor_meshes/checks/probe.hpp"
#include "armor_meshes/checks/topology.hpp"

namespace broadside {
namespace {

// A point this far from a face stays on its side when it is snapped to the grid.
constexpr double step_m = 8 * grid_m;

// Several faces vote on which side of a patch is outside, because a single face gives the wrong
// answer where the patch touches or enters another.
constexpr int voters = 15;

// Counting crossings tells inside from outside if every edge has an even number of faces.
std::optional<Segment> first_open_edge(const Topology& topology) {
  std::optional<Segment> open;
  topology.for_each_edge([&](std::span<const Side> sides) {
    if (!open && sides.size() % 2 == 1) open = topology.segment(sides.front());
  });
  return open;
}

// A patch is a set of faces connected by edges that have two faces each. All its faces share one
// outside.
class Patches {
 public:
  explicit Patches(const Topology& topology)
      : remaining_(topology.face_count()),
        links_(topology.face_count()),
        reversed_(topology.face_count()) {
    // Faces that lie exactly on each other cancel in pairs.
    for (std::uint32_t face = 0; face < remaining_.size(); ++face)
      remaining_[topology.original(face)].flip();
    std::vector<Side> kept;
    topology.for_each_edge([&](std::span<const Side> sides) {
      kept.clear();
      std::ranges::copy_if(sides, std::back_inserter(kept),
                           [&](const Side& side) { return remaining_[side.face]; });
      if (kept.size() != 2) return;
      const bool opposed = kept[0].rising == kept[1].rising;
      links_[kept[0].face].add({kept[1].face, opposed});
      links_[kept[1].face].add({kept[0].face, opposed});
    });
  }

  // Returns the faces of the patch that holds `first`, or nothing if it was returned before.
  std::vector<std::uint32_t> take(std::uint32_t first) {
    if (!remaining_[first]) return {};
    std::vector<std::uint32_t> faces{first};
    remaining_[first] = false;
    for (std::size_t next = 0; next < faces.size(); ++next) {
      const FaceLinks& links = links_[faces[next]];
      for (const auto [face, opposed] : std::span(links.all).first(links.count)) {
        if (!remaining_[face]) continue;
        remaining_[face] = false;
        reversed_[face] = reversed_[faces[next]] != opposed;
        faces.push_back(face);
      }
    }
    return faces;
  }

  // Whether a face is wound against the first of its patch.
  bool is_reversed(std::uint32_t face) const { return reversed_[face]; }

 private:
  struct FaceLink {
    std::uint32_t face;
    bool opposed;
  };
  struct FaceLinks {
    std::array<FaceLink, 3> all{};
    std::uint8_t count = 0;

    void add(FaceLink link) { all[count++] = link; }
  };

  std::vector<bool> remaining_;
  std::vector<FaceLinks> links_;
  std::vector<bool> reversed_;
};

Facing probe_facing(const ExactMesh& mesh, std::uint32_t face, Probe& probe) {
  if (probe.is_exhausted()) return Facing::unknown;
  const auto is_inside = [&](Vec3 point_m) {
    return probe.crossings({point_m, {point_m.x, mesh.bounds().max_m.y + 1, point_m.z}}).size() %
               2 ==
           1;
  };
  const Triangle triangle = mesh.triangle(face);
  const Vec3 step = normal_of(triangle) * step_m;
  const bool has_it_behind = is_inside(centroid_of(triangle) - step);
  if (is_inside(centroid_of(triangle) + step)) return has_it_behind ? Facing::wall : Facing::inward;
  return has_it_behind ? Facing::outward : Facing::unknown;
}

}  // namespace

Solid::Solid(const ExactMesh& mesh) : facings_(mesh.size()) {
  const Topology topology(mesh);
  open_edge_ = first_open_edge(topology);
  if (open_edge_) return;

  Patches patches(topology);
  Probe probe(mesh);
  const Vec3 center_m = mesh.bounds().center_m();
  const auto sign_of = [&](std::uint32_t face) { return patches.is_reversed(face) ? -1 : 1; };
  for (std::uint32_t first = 0; first < mesh.size(); ++first) {
    const std::vector<std::uint32_t> faces = patches.take(first);
    if (faces.empty()) continue;
    double cones_m3 = 0;  // The divergence theorem.
    for (const std::uint32_t face : faces) {
      const Triangle triangle = mesh.triangle(face);
      cones_m3 +=
          sign_of(face) * dot(centroid_of(triangle) - center_m, area_vector_m2(triangle)) / 3;
    }
    int votes = 0;
    for (const std::uint32_t face : sample_by_area(mesh, faces, voters)) {
      const Facing facing = probe_facing(mesh, face, probe);
      if (facing == Facing::outward) votes += sign_of(face);
      if (facing == Facing::inward) votes -= sign_of(face);
    }
    if (votes == 0 && !probe.is_exhausted()) continue;
    // If the probe's budget is used up, the patch is treated as a separate closed body.
    const bool inward = votes != 0 ? votes < 0 : cones_m3 < 0;
    volume_m3_ += inward ? -cones_m3 : cones_m3;
    for (const std::uint32_t face : faces) {
      facings_[face] = inward != patches.is_reversed(face) ? Facing::inward : Facing::outward;
    }
  }
  for (std::uint32_t face = 0; face < mesh.size(); ++face) {
    if (facings_[face] == Facing::unknown && probe_facing(mesh, face, probe) == Facing::wall)
      facings_[face] = Facing::wall;
  }
}

}  // namespace broadside
