#include "server/battle/movement/broad_phase.hpp"

namespace broadside {

std::span<const BroadPhase::Pair> BroadPhase::touching(std::span<const Disc> discs) {
  double radius_max_m = 1;
  for (const Disc& disc : discs) radius_max_m = std::max(radius_max_m, disc.radius_m);
  grid_.reset(4 * radius_max_m);
  for (std::uint32_t i = 0; i < discs.size(); ++i) grid_.add(discs[i].center_m, i);
  grid_.sort();

  pairs_.clear();
  pairs_tested_ = 0;
  for (std::uint32_t i = 0; i < discs.size(); ++i) {
    const Disc& disc = discs[i];
    grid_.any_near(disc.center_m, disc.radius_m + radius_max_m, [&](std::uint32_t other) {
      if (other <= i) return false;
      ++pairs_tested_;
      const double apart_m = level_length(discs[other].center_m - disc.center_m);
      if (apart_m <= disc.radius_m + discs[other].radius_m) pairs_.emplace_back(i, other);
      return false;
    });
  }
  std::ranges::sort(pairs_);
  return pairs_;
}

}  // namespace broadside
