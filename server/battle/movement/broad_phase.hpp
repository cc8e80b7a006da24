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

  // Returns each pair of indices once, the lower first, in ascending order. They are valid until
  // the next call.
  std::span<const Pair> touching(std::span<const Disc> discs);

  // The number of pairs that the last call tested.
  std::size_t pairs_tested() const { return pairs_tested_; }

 private:
  PointGrid grid_;
  std::vector<Pair> pairs_;
  std::size_t pairs_tested_ = 0;
};

}  // namespace broadside
