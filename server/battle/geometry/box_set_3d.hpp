#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "armor_meshes/box.hpp"

namespace broadside {

// A list of boxes, laid out for SIMD overlap tests. Any number of threads may query it.
class BoxSet3d {
 public:
  void add(const Box& box);

  // Visits the index of each box that overlaps this one, and of any that rounding to floats makes
  // overlap, in ascending order.
  void for_each_overlapping(const Box& box, const auto& visit) const {
    for (std::size_t first = 0; first < count_; first += 64) {
      for (std::uint64_t bits = overlaps_from(first, box); bits != 0; bits &= bits - 1) {
        visit(static_cast<std::uint32_t>(first + std::countr_zero(bits)));
      }
    }
  }

  struct alignas(64) Block {
    static constexpr std::size_t lanes = 16;
    std::array<std::array<float, lanes>, 3> min, max;  // For x, y and z.
  };

 private:
  std::uint64_t overlaps_from(std::size_t first, const Box& box) const;  // One bit for each box.

  std::vector<Block> blocks_;
  std::size_t count_ = 0;
};

}  // namespace broadside
