#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "armor_meshes/box.hpp"

namespace broadside {

// Finds the triangles that a segment may cross. It works in floats, in a tree whose shape differs
// between CPUs and versions of Embree, so it proposes and never decides.
class Bvh {
 public:
  using Corners = std::array<Vec3, 3>;

  // In one question. The more there are, the less each costs.
  static constexpr std::int32_t segments_max = 16;

  // The indices of a segment and of something in the tree, in one number.
  struct Pair {
    std::int32_t both;

    std::uint32_t segment() const { return static_cast<std::uint32_t>(both) % segments_max; }
    std::uint32_t index() const { return static_cast<std::uint32_t>(both) / segments_max; }
  };

  struct Candidates {
    // Each segment with each triangle that it touches, and perhaps a few more, once and in no
    // order. They last until this thread asks again.
    std::span<const Pair> pairs;
    std::size_t cost;  // About as much as this many exact tests.
  };

  // There must be a triangle. Corners and segments must be within about 500 m of the origin on each
  // axis, which is what the allowances for rounding are made for.
  explicit Bvh(std::span<const Corners> triangles);

  Candidates find_candidates(std::span<const Segment> segments) const;

  // Boxes and triangles lie eight abreast, so that a vector of them is tested at once. Indices are
  // kept times `segments_max`, which leaves room for a segment's.
  static constexpr std::size_t width = 8;
  using Row = std::array<float, width>;
  using Rows = std::array<Row, 3>;  // For x, y and z.

  // Its spare lanes hold boxes at infinity, which nothing touches.
  struct alignas(32) Node {
    Rows low_m;
    Rows high_m;
    std::array<std::int32_t, width> children;  // A node's index, or a leaf's with the sign bit set.
  };

  // Its spare lanes hold NaN, likewise.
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
