#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "armor_meshes/exact_mesh.hpp"
#include "server/battle/geometry/box_set_3d.hpp"
#include "server/battle/geometry/outline.hpp"

namespace broadside {

// Land in the world's frame, as a triangle mesh that need not be closed and may be far larger than
// an ExactMesh. It is cut into overlapping tiles, so that no path passes between two. Copies share
// the triangles.
class Island {
 public:
  // Each tile holds every triangle that reaches into its cube.
  static constexpr double tile_m = 400;

  struct Tile {
    ExactMesh mesh;
    Box bounds;                  // Padded bounds of the land within its cube.
    std::vector<Segment> shore;  // Where its triangles cross sea level.

    // Appends to `found` the shore segments that may overlap a box.
    void find_shore(const Box& box, std::vector<Segment>& found) const;
  };

  // The triangles must be finite. Time and memory grow with their number and with their area.
  explicit Island(std::vector<Triangle> triangles);

  std::span<const Triangle> triangles() const { return *triangles_; }  // As they were given.
  std::span<const Tile> tiles() const { return tiles_->list; }
  const Box& bounds() const { return bounds_; }
  const Outline& outline() const { return outline_; }  // Encloses the shore, if there is one.

  // Visits each tile whose bounds may overlap a box.
  void for_each_tile_near(const Box& box, const auto& visit) const {
    tiles_->boxes.for_each_overlapping(box,
                                       [&](std::uint32_t index) { visit(tiles_->list[index]); });
  }

  // The share of a segment that lies before its first crossing, if it has one.
  std::optional<double> first_crossing(const Segment& segment) const;
  bool is_crossed_by(const Segment& segment) const;

 private:
  struct Tiles {
    std::vector<Tile> list;
    BoxSet3d boxes;
  };

  void for_each_tile_along(const Segment& segment, const auto& visit) const;

  std::shared_ptr<const std::vector<Triangle>> triangles_;
  std::shared_ptr<const Tiles> tiles_;
  Box bounds_;
  Outline outline_;
};

}  // namespace broadside
