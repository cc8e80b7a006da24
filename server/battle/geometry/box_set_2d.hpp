#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "armor_meshes/box.hpp"

namespace broadside {

// A set of boxes as seen from above, laid out for SIMD overlap tests.
class BoxSet2d {
 public:
  static constexpr std::size_t boxes_max = 64;  // The most boxes in one query.

  void clear();
  void add(const Box& box);

  // The indices of a query box and a stored box, packed into one number.
  struct IndexPair {
    std::int32_t both;

    std::size_t box() const { return both % boxes_max; }
    std::size_t stored_box() const { return both / boxes_max; }
  };

  // Returns the overlaps in order of query box. They are valid until the next call.
  std::span<const IndexPair> overlapping(std::span<const Box> boxes);

  // Rounding both sides of a comparison to floats can make it true, but never false.
  struct alignas(64) Block {
    static constexpr std::size_t lanes = 16;
    std::array<float, lanes> min_x, max_x, min_z, max_z;
  };

 private:
  std::vector<Block> blocks_;
  std::size_t count_ = 0;
  std::vector<IndexPair> found_;
};

}  // namespace broadside
