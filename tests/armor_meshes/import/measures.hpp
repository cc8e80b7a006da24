#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <vector>

#include "armor_meshes/import/import_mesh.hpp"

namespace broadside::test {

using Corners = std::array<Vec3, 3>;

inline std::vector<Corners> corners_of(const TriangleMesh& mesh) {
  std::vector<Corners> all;
  all.reserve(mesh.faces.size());
  for (const Face& face : mesh.faces) {
    const auto [a, b, c] = face.corners;
    all.push_back({mesh.vertices.at(a), mesh.vertices.at(b), mesh.vertices.at(c)});
  }
  return all;
}

// Returns the normal, scaled to the area.
inline Vec3 area_vector(const Corners& corners) {
  return cross(corners[1] - corners[0], corners[2] - corners[0]) / 2;
}

inline double area_of(const TriangleMesh& mesh) {
  double area = 0;
  for (const Corners& corners : corners_of(mesh)) area += length(area_vector(corners));
  return area;
}

// Each face's "object/material".
inline std::vector<std::string> names_of(const TriangleMesh& mesh) {
  std::vector<std::string> names;
  for (const Face& face : mesh.faces) {
    const Surface& surface = mesh.surfaces.at(face.surface);
    names.push_back(surface.object + "/" + surface.material);
  }
  return names;
}

// Whether each edge is traversed equally often in both directions. Ends are compared exactly.
inline bool is_closed(const TriangleMesh& mesh) {
  std::map<std::array<double, 6>, int> runs;
  for (const Corners& corners : corners_of(mesh)) {
    for (std::size_t side = 0; side < 3; ++side) {
      const Vec3 a = corners[side];
      const Vec3 b = corners[(side + 1) % 3];
      ++runs[{a.x, a.y, a.z, b.x, b.y, b.z}];
      --runs[{b.x, b.y, b.z, a.x, a.y, a.z}];
    }
  }
  return std::ranges::all_of(runs, [](const auto& run) { return run.second == 0; });
}

}  // namespace broadside::test
