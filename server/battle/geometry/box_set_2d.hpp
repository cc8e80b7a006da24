#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "armor_meshes/box.hpp"

namespace broadside {

// Boxes as seen from above, laid out so that a vector of them is tested at once.
class BoxSet2d {
 public:
  static constexpr std::size_t boxes_max = 64;  // In one question.

  void clear();
  void add(const Box& box);

  // The indices of a box that was asked about and of a footprint, in one number.
  struct IndexPair {
    std::int32_t both;

    std::size_t box() const { return both % boxes_max; }
    std::size_t stored_box() const { return both / boxes_max; }
  };

  // In order of box. They last until the next call.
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
