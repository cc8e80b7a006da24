#pragma once

#include <array>
#include <vector>

#include "armor_meshes/openings/free_edges.hpp"

namespace broadside {

// A crack, a slit, a hole, or the gap between a plate's free edge and another plate.
struct Opening {
  Crossing crossing;  // As if the plate whose edge bounds it went on across it.
  double width_m;
  std::array<std::uint32_t, 2> plates;  // On its two sides.
};

// Finds where a segment passes through an opening that is too narrow for a shell. It only adds to
// what the exact test finds, and only for a segment that passes near a free edge.
//
// It never changes once built, and any number of threads may query it.
class OpeningFinder {
 public:
  OpeningFinder(ExactMesh mesh, std::vector<PlateTraits> plates);

  // Replaces `found` with each opening narrower than `width_m`, once, in order. A segment within
  // microns of an edge gets the opening whether or not it also crosses the plate, and one shorter
  // than 0.1 mm gets none.
  void find(const Segment& segment, double width_m, std::vector<Opening>& found) const;

 private:
  ExactMesh mesh_;
  std::vector<PlateTraits> plates_;
  BoxTree edges_;
  ExactMesh edge_mesh_;  // The edges as triangles of no area, which rule out most segments faster.
};

}  // namespace broadside
