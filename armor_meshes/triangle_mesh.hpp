#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ballistics/vec3.hpp"

namespace broadside {

// Readers keep no more of `Surface::armor`, because it is copied into every surface.
inline constexpr std::size_t armor_bytes_max = 100;

// The faces of a mesh file that share an object and a material. Either name may be empty.
struct Surface {
  std::string object;
  std::string material;
  std::optional<double> thickness_mm;  // If the file itself gives one.
  double quality = 1;                  // This and the rest apply only with that thickness.
  bool solid = false;
  std::string armor;  // As the file spells it; empty if it gives none.
  std::optional<double> detailed_quality;

  auto operator<=>(const Surface&) const = default;
};

struct Face {
  std::array<std::uint32_t, 3> corners;  // Indices of vertices.
  std::uint32_t surface;
};

// A mesh as its file gives it: in the file's units and axes, with every node's transform applied
// and every polygon cut into triangles. Coordinates are finite, and names are valid UTF-8,
// with their accents composed.
struct TriangleMesh {
  std::vector<Vec3> vertices;
  std::vector<Face> faces;
  std::vector<Surface> surfaces;
};

}  // namespace broadside
