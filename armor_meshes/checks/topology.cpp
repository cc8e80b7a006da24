#include "armor_meshes/checks/topology.hpp"

#include <array>

namespace broadside {
namespace {

using Corners = std::array<std::uint32_t, 3>;

// Numbers the distinct points, and returns the numbers of each triangle's corners.
std::vector<Corners> weld(const ExactMesh& mesh, std::vector<Vec3>& vertices_m) {
  struct Corner {
    std::array<std::int32_t, 3> point;  // In units of the grid, from the least corner of the mesh.
    std::uint32_t number;
  };
  std::vector<Corner> corners;
  corners.reserve(3 * mesh.size());
  for (std::size_t face = 0; face < mesh.size(); ++face) {
    for (const Vec3 corner_m : mesh.triangle(face).corners_m) {
      const auto [x, y, z] = (corner_m - mesh.bounds().min_m) / grid_m;
      corners.push_back({{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y),
                          static_cast<std::int32_t>(z)},
                         static_cast<std::uint32_t>(corners.size())});
    }
  }
  // Meshes are full of regular runs, on which a merge sort is the faster.
  std::ranges::stable_sort(corners, {}, &Corner::point);

  std::vector<Corners> faces(mesh.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto [point, number] = corners[i];
    if (i == 0 || point != corners[i - 1].point) {
      vertices_m.push_back(mesh.triangle(number / 3).corners_m[number % 3]);
    }
    faces[number / 3][number % 3] = static_cast<std::uint32_t>(vertices_m.size() - 1);
  }
  return faces;
}

std::vector<std::uint32_t> find_originals(std::span<const Corners> faces) {
  std::vector<std::pair<Corners, std::uint32_t>> sorted;
  sorted.reserve(faces.size());
  for (Corners corners : faces) {
    std::ranges::sort(corners);
    sorted.emplace_back(corners, sorted.size());
  }
  std::ranges::stable_sort(sorted);
  std::vector<std::uint32_t> originals(faces.size());
  for (std::size_t i = 0, first = 0; i < sorted.size(); ++i) {
    if (sorted[i].first != sorted[first].first) first = i;
    originals[sorted[i].second] = sorted[first].second;
  }
  return originals;
}

std::vector<Side> sorted_sides(std::span<const Corners> faces) {
  std::vector<Side> sides;
  sides.reserve(3 * faces.size());
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    const auto [a, b, c] = faces[face];
    if (a == b || b == c || c == a) continue;
    for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}}) {
      sides.push_back({std::min(from, to), std::max(from, to), face, from < to});
    }
  }
  std::ranges::stable_sort(
      sides, {}, [](const Side& side) { return std::uint64_t{side.low} << 32 | side.high; });
  return sides;
}

}  // namespace

std::vector<Triangle> box_triangles(const Box& box) {
  // The bits of a corner's number choose the high end of X, Y and Z.
  const auto corner = [&box](int bits) {
    return Vec3{((bits & 1) != 0 ? box.max_m : box.min_m).x,
                ((bits & 2) != 0 ? box.max_m : box.min_m).y,
                ((bits & 4) != 0 ? box.max_m : box.min_m).z};
  };
  constexpr std::array<std::array<int, 4>, 6> outward_faces{
      {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
  std::vector<Triangle> triangles;
  for (const auto& [a, b, c, d] : outward_faces) {
    triangles.push_back({{corner(a), corner(b), corner(c)}});
    triangles.push_back({{corner(a), corner(c), corner(d)}});
  }
  return triangles;
}

std::vector<std::uint32_t> sample_by_area(const ExactMesh& mesh,
                                          std::span<const std::uint32_t> faces, int count) {
  const auto area_m2 = [&](std::uint32_t face) {
    return length(area_vector_m2(mesh.triangle(face)));
  };
  double total_m2 = 0;
  for (const std::uint32_t face : faces) total_m2 += area_m2(face);
  std::vector<std::uint32_t> samples;
  double passed_m2 = 0;
  for (const std::uint32_t face : faces) {
    passed_m2 += area_m2(face);
    while ((static_cast<double>(samples.size()) + 0.5) * total_m2 < passed_m2 * count)
      samples.push_back(face);
  }
  return samples;
}

Topology::Topology(const ExactMesh& mesh) {
  const std::vector<Corners> faces = weld(mesh, vertices_m_);
  originals_ = find_originals(faces);
  sides_ = sorted_sides(faces);
}

}  // namespace broadside
