#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "armor_meshes/box.hpp"

namespace broadside {

// Boxes as seen from above, laid out so that a vector of them is tested at once.
class Footprints {
 public:
  void clear();
  void add(const Box& box);

  // The indices, rising, of those that overlap `box`. They last until the next call.
  std::span<const std::uint32_t> overlapping(const Box& box);

  struct alignas(64) Block {
    static constexpr std::size_t lanes = 8;
    std::array<double, lanes> min_x, max_x, min_z, max_z;
  };

 private:
  std::vector<Block> blocks_;
  std::vector<std::uint32_t> found_;  // With room for all.
};

}  // namespace broadside
