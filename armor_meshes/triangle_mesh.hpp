#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <map>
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
  std::optional<double> attribute;           // The value of the attribute that was asked for.
  std::optional<std::uint32_t> turret;       // An index into the mesh's turrets.
  std::optional<std::uint32_t> compartment;  // An index into the mesh's compartments.

  auto operator<=>(const Surface&) const = default;
};

struct Face {
  std::array<std::uint32_t, 3> corners;  // Indices of vertices.
  std::uint32_t surface;
};

// An object's custom properties, as text. True is "1", and a list is like "[-5, 45]". Readers do
// not judge them, because they may belong to another program.
using Properties = std::map<std::string, std::string, std::less<>>;

struct MeshTurret {
  std::string name;  // Unique among the mesh's turrets.
  std::string object;
  Properties properties;
  Vec3 pivot;
  std::vector<Vec3> muzzles;
};

struct MeshCompartment {
  std::string name;  // Unique among the mesh's compartments.
  std::string object;
  Properties properties;
};

// A mesh as its file gives it: in the file's units and axes, with every node's transform applied
// and every polygon cut into triangles. Coordinates are finite, and names are valid UTF-8,
// with their accents composed.
struct TriangleMesh {
  std::vector<Vec3> vertices;
  std::vector<Face> faces;
  std::vector<Surface> surfaces;
  std::vector<MeshTurret> turrets;
  std::vector<MeshCompartment> compartments;
  std::vector<std::string> stray_muzzles;  // The names of those that have no parent.
  std::vector<std::string> attributes;     // The first few that hold one number for each vertex.
};

}  // namespace broadside
