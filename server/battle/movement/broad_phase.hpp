#pragma once

#include <span>
#include <utility>
#include <vector>

#include "server/battle/geometry/point_grid.hpp"

namespace broadside {

// A circle as seen from above.
struct Disc {
  Vec3 center_m;
  double radius_m = 0;
};

// Finds the discs that touch.
class BroadPhase {
 public:
  using Pair = std::pair<std::uint32_t, std::uint32_t>;

  // Each pair of indices once, the lower first, in rising order. They last until the next call.
  std::span<const Pair> touching(std::span<const Disc> discs);

  // How many pairs the last call had to look at.
  std::size_t pairs_tested() const { return pairs_tested_; }

 private:
  PointGrid grid_;
  std::vector<Pair> pairs_;
  std::size_t pairs_tested_ = 0;
};

}  // namespace broadside
