#include "server/content/solid.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace broadside {
namespace {

// Far enough from a face that snapping to the grid leaves a point on its side.
constexpr double probe_m = 8 * grid_m;

using Point = std::array<double, 3>;
using Edge = std::array<Point, 2>;  // The lesser end first.

Point as_point(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 as_vec3(const Point& point) { return {point[0], point[1], point[2]}; }

}  // namespace

// Counting crossings tells inside from outside if every edge has an even number of faces.
std::optional<Segment> find_open_edge(const ExactMesh& mesh) {
  std::vector<Edge> edges;
  edges.reserve(3 * mesh.size());
  for (std::size_t index = 0; index < mesh.size(); ++index) {
    const auto corners_m = mesh.triangle(index).corners_m;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Point from = as_point(corners_m[corner]);
      const Point to = as_point(corners_m[(corner + 1) % 3]);
      if (from != to) edges.push_back({std::min(from, to), std::max(from, to)});
    }
  }
  std::ranges::sort(edges);
  for (std::size_t i = 0; i < edges.size(); i += 2) {
    if (i + 1 == edges.size() || edges[i] != edges[i + 1]) {
      return Segment{as_vec3(edges[i][0]), as_vec3(edges[i][1])};
    }
  }
  return std::nullopt;
}

// The divergence theorem, with each face's outer side found by asking the mesh itself.
double enclosed_volume_m3(const ExactMesh& mesh) {
  const Vec3 center_m = mesh.bounds().center_m();
  double volume_m3 = 0;
  for (std::size_t index = 0; index < mesh.size(); ++index) {
    const auto [a, b, c] = mesh.triangle(index).corners_m;
    const Vec3 area_m2 = cross(b - a, c - a) / 2;
    const Vec3 middle_m = (a + b + c) / 3;
    const Vec3 step_m = direction(area_m2) * probe_m;
    const double cone_m3 = dot(middle_m - center_m, area_m2) / 3;
    if (mesh.encloses(middle_m - step_m)) volume_m3 += cone_m3;
    if (mesh.encloses(middle_m + step_m)) volume_m3 -= cone_m3;
  }
  return volume_m3;
}

}  // namespace broadside
