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

// Finds the discs that touch. It is quickest if they have moved little since the last call.
class BroadPhase {
 public:
  using Pair = std::pair<std::uint32_t, std::uint32_t>;

  // Returns each pair of indices once, the lower first, in ascending order. They are valid until
  // the next call.
  std::span<const Pair> touching(std::span<const Disc> discs);

  // Discs around those of the last call. They change only when one of those has left its own.
  std::span<const Disc> padded_discs() const { return padded_; }
  bool has_new_padded_discs() const { return has_new_padded_discs_; }

  // The number of pairs of padded discs that the last call tested.
  std::size_t pairs_tested() const { return pairs_tested_; }

 private:
  void find_candidates();

  std::vector<Disc> padded_;
  bool has_new_padded_discs_ = false;
  std::vector<Pair> candidates_;  // The padded discs that touch.
  PointGrid grid_;
  std::vector<Pair> pairs_;
  std::size_t pairs_tested_ = 0;
};

}  // namespace broadside
