#include "server/content/solid.hpp"

#include <algorithm>

#include "armor_meshes/checks/probe.hpp"
#include "armor_meshes/checks/topology.hpp"

namespace broadside {
namespace {

// Far enough from a face that snapping to the grid leaves a point on its side.
constexpr double step_m = 8 * grid_m;

// One face could tell a patch's outside, but for the places where it touches or enters another.
constexpr int voters = 15;

// Counting crossings tells inside from outside if every edge has an even number of faces.
std::optional<Segment> first_open_edge(const Topology& topology) {
  std::optional<Segment> open;
  topology.for_each_edge([&](std::span<const Side> sides) {
    if (!open && sides.size() % 2 == 1) open = topology.segment(sides.front());
  });
  return open;
}

// Faces that hang together by edges with two faces each, and so have one outside in common.
class Patches {
 public:
  explicit Patches(const Topology& topology)
      : left_(topology.face_count()),
        links_(topology.face_count()),
        reversed_(topology.face_count()) {
    // Faces that lie exactly on each other cancel in pairs.
    for (std::uint32_t face = 0; face < left_.size(); ++face) left_[topology.original(face)].flip();
    std::vector<Side> kept;
    topology.for_each_edge([&](std::span<const Side> sides) {
      kept.clear();
      std::ranges::copy_if(sides, std::back_inserter(kept),
                           [&](const Side& side) { return left_[side.face]; });
      if (kept.size() != 2) return;
      const bool opposed = kept[0].rising == kept[1].rising;
      links_[kept[0].face].add({kept[1].face, opposed});
      links_[kept[1].face].add({kept[0].face, opposed});
    });
  }

  // The patch of a face, or nothing if it has been taken before.
  std::vector<std::uint32_t> take(std::uint32_t first) {
    if (!left_[first]) return {};
    std::vector<std::uint32_t> faces{first};
    left_[first] = false;
    for (std::size_t next = 0; next < faces.size(); ++next) {
      const Links& links = links_[faces[next]];
      for (const auto [face, opposed] : std::span(links.all).first(links.count)) {
        if (!left_[face]) continue;
        left_[face] = false;
        reversed_[face] = reversed_[faces[next]] != opposed;
        faces.push_back(face);
      }
    }
    return faces;
  }

  // Whether a face is wound against the first of its patch.
  bool is_reversed(std::uint32_t face) const { return reversed_[face]; }

 private:
  struct Link {
    std::uint32_t face;
    bool opposed;
  };
  struct Links {
    std::array<Link, 3> all{};
    std::uint8_t count = 0;

    void add(Link link) { all[count++] = link; }
  };

  std::vector<bool> left_;
  std::vector<Links> links_;
  std::vector<bool> reversed_;
};

// 1 if a face has the inside behind it, −1 if before it, and 0 if on both sides or neither.
int vote(const Triangle& triangle, const Box& bounds, Probe& probe) {
  const auto is_inside = [&](Vec3 point_m) {
    return static_cast<int>(
        probe.crossings({point_m, {point_m.x, bounds.max_m.y + 1, point_m.z}}).size() % 2);
  };
  const Vec3 step = normal_of(triangle) * step_m;
  return is_inside(middle_of(triangle) - step) - is_inside(middle_of(triangle) + step);
}

}  // namespace

Solid::Solid(const ExactMesh& mesh) : inward_(mesh.size()) {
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
      cones_m3 += sign_of(face) * dot(middle_of(triangle) - center_m, area_vector_m2(triangle)) / 3;
    }
    int votes = 0;
    for (const std::uint32_t face : sample_by_area(mesh, faces, voters)) {
      if (!probe.is_spent())
        votes += sign_of(face) * vote(mesh.triangle(face), mesh.bounds(), probe);
    }
    if (votes == 0 && !probe.is_spent()) continue;  // A wall between two parts of the space.
    // In a mesh too tangled to ask, a patch is taken for a body by itself.
    const bool inward = votes != 0 ? votes < 0 : cones_m3 < 0;
    volume_m3_ += inward ? -cones_m3 : cones_m3;
    for (const std::uint32_t face : faces) inward_[face] = inward != patches.is_reversed(face);
  }
}

}  // namespace broadside
