#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "armor_meshes/exact_mesh.hpp"

namespace broadside {

// One cubic millimeter. Rounding can give a flat mesh a volume above 0, but far below this.
inline constexpr double volume_min_m3 = 1e-9;

// Which way a triangle's front faces. A wall has the solid on both sides, as where two slabs touch.
enum class Facing : std::uint8_t { unknown, outward, inward, wall };

// Treats a mesh as the boundary of a volume, whatever the winding of its faces and the numbering of
// its vertices.
class Solid {
 public:
  explicit Solid(const ExactMesh& mesh);

  // Returns an edge of a hole. The other results are valid only if there is none.
  std::optional<Segment> find_open_edge() const { return open_edge_; }

  double volume_m3() const { return volume_m3_; }
  Facing facing(std::size_t triangle) const { return facings_[triangle]; }

 private:
  std::optional<Segment> open_edge_;
  double volume_m3_ = 0;
  std::vector<Facing> facings_;
};

}  // namespace broadside
