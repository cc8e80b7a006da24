#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "armor_meshes/box.hpp"

namespace broadside {

// Finds the triangles that a segment may cross. It uses floats, and the tree differs between CPUs
// and versions of Embree, so the exact test must decide every doubtful candidate.
class Bvh {
 public:
  using Corners = std::array<Vec3, 3>;

  // The most segments in one query. Larger batches cost less for each segment.
  static constexpr std::int32_t segments_max = 16;

  // Packs a segment's index and the index of a node, leaf or triangle into one number.
  struct Pair {
    std::int32_t both;

    std::uint32_t segment() const { return static_cast<std::uint32_t>(both) % segments_max; }
    std::uint32_t index() const {
      return static_cast<std::uint32_t>(both & INT32_MAX) / segments_max;
    }

    // The segment crosses the triangle by more than any rounding, and needs no exact test.
    bool is_certain() const { return both < 0; }
  };

  struct Candidates {
    // Pairs each segment with every triangle that it touches, and perhaps a few more, in no order
    // and without duplicates. The span is valid until this thread's next query.
    std::span<const Pair> pairs;
    std::size_t cost;  // The query's cost, in units of one exact triangle test.
  };

  // There must be at least one triangle. Corners and segments must be within about 500 m of the
  // origin on each axis, because the rounding tolerances assume that.
  explicit Bvh(std::span<const Corners> triangles);

  // With a margin, it also finds the triangles that come that close to a segment.
  Candidates find_candidates(std::span<const Segment> segments, double margin_m = 0) const;

  // Adds the index of each triangle whose bounds overlap a box, and perhaps a few more.
  void find_candidates(const Box& box, std::vector<std::uint32_t>& found) const;

  // Boxes and triangles are stored in groups of eight, so that one SIMD operation tests a group.
  // Indices are stored multiplied by `segments_max`, which leaves the low bits for a segment's
  // index.
  static constexpr std::size_t width = 8;
  using Row = std::array<float, width>;
  using Rows = std::array<Row, 3>;  // For x, y and z.

  // Unused lanes hold boxes at infinity, which nothing hits.
  struct alignas(32) Node {
    Rows low_m;
    Rows high_m;
    std::array<std::int32_t, width> children;  // A node's index, or a leaf's with the sign bit set.
  };

  // Unused lanes hold NaN, which nothing hits.
  struct alignas(64) Leaf {
    Rows corner_m;
    std::array<Rows, 2> edges_m;  // From that corner to the other two.
    std::array<std::int32_t, width> triangles;
  };

 private:
  std::vector<Node> nodes_;  // The root comes first.
  std::vector<Leaf> leaves_;
};

}  // namespace broadside
