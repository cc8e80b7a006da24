#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "armor_meshes/exact_mesh.hpp"

namespace broadside {

// A cubic millimeter. What is flat comes to far less, and may not come to exactly nothing.
inline constexpr double volume_min_m3 = 1e-9;

// Where a triangle's front looks. A wall has the space on both sides, as where two slabs touch.
enum class Facing : std::uint8_t { unknown, outward, inward, wall };

// A mesh as the surface of a space. Neither the winding of its faces nor the numbering of its
// vertices matters.
class Solid {
 public:
  explicit Solid(const ExactMesh& mesh);

  // An edge on the rim of a hole. The rest means something only if there is none.
  std::optional<Segment> find_open_edge() const { return open_edge_; }

  double volume_m3() const { return volume_m3_; }
  Facing facing(std::size_t triangle) const { return facings_[triangle]; }

 private:
  std::optional<Segment> open_edge_;
  double volume_m3_ = 0;
  std::vector<Facing> facings_;
};

}  // namespace broadside
