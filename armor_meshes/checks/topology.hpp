#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "armor_meshes/exact_mesh.hpp"

namespace broadside {

// Returns the triangle's front normal, scaled to its area.
inline Vec3 area_vector_m2(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.corners_m;
  return cross(b - a, c - a) / 2;
}

inline Vec3 normal_of(const Triangle& triangle) { return direction(area_vector_m2(triangle)); }

inline Vec3 centroid_of(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.corners_m;
  return (a + b + c) / 3;
}

// Returns the surface of a box, with each triangle's front facing outward.
std::vector<Triangle> box_triangles(const Box& box);

// Samples faces evenly by area. A large face may be returned more than once.
std::vector<std::uint32_t> sample_by_area(const ExactMesh& mesh,
                                          std::span<const std::uint32_t> faces, int count);

// A half-edge: an edge as seen from one of its faces.
struct Side {
  std::uint32_t low;  // The numbers of its two vertices.
  std::uint32_t high;
  std::uint32_t face;
  bool rising;  // Whether the face runs along it from `low` to `high`.
};

// The connectivity of a mesh. Corners at the same grid point are one vertex, whatever their file
// said. Faces are numbered as the mesh's triangles are.
class Topology {
 public:
  explicit Topology(const ExactMesh& mesh);

  std::size_t face_count() const { return originals_.size(); }
  std::size_t vertex_count() const { return vertices_m_.size(); }
  Segment segment(const Side& side) const {
    return {vertices_m_[side.low], vertices_m_[side.high]};
  }

  // The first face that has the same three vertices, in any order.
  std::uint32_t original(std::uint32_t face) const { return originals_[face]; }

  // Calls `visit` with the sides of each edge. A face with two coincident corners has no sides.
  template <class Visit>
  void for_each_edge(Visit visit) const {
    for (auto first = sides_.begin(); first != sides_.end();) {
      const auto end = std::find_if(first, sides_.end(), [&](const Side& side) {
        return side.low != first->low || side.high != first->high;
      });
      visit(std::span<const Side>(first, end));
      first = end;
    }
  }

  // Calls `visit` for each edge with the groups of faces that are open there, which are those that
  // have an odd number of its sides. `group_of` gives a face's group.
  template <class GroupOf, class Visit>
  void for_each_rim(GroupOf group_of, Visit visit) const {
    std::vector<std::uint32_t> groups;
    std::vector<std::uint32_t> open;
    for_each_edge([&](std::span<const Side> sides) {
      groups.clear();
      open.clear();
      for (const Side& side : sides) groups.push_back(group_of(side.face));
      std::ranges::sort(groups);
      for (const std::uint32_t group : groups) {
        if (!open.empty() && open.back() == group) {
          open.pop_back();
        } else {
          open.push_back(group);
        }
      }
      visit(std::span<const std::uint32_t>(open));
    });
  }

 private:
  std::vector<Vec3> vertices_m_;
  std::vector<std::uint32_t> originals_;
  std::vector<Side> sides_;
};

// A union-find structure over the numbers from 0.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  // Returns the smallest member of the set.
  std::uint32_t root(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    const auto [low, high] = std::minmax({root(a), root(b)});
    parents_[high] = low;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace broadside
