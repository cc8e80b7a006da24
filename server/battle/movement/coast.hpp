#pragma once

#include <span>
#include <vector>

#include "server/battle/catalog/island.hpp"
#include "server/battle/movement/broad_phase.hpp"

namespace broadside {

// All shores of a map, sorted so that finding those near a ship costs no more on a larger map.
class Coast {
 public:
  // The islands must outlive it.
  explicit Coast(std::span<const Island> islands);

  // The pieces of shore that may reach into a disc, some perhaps more than once.
  std::vector<Segment> within(const Disc& disc) const;

 private:
  std::vector<const Island::Tile*> tiles_;
  PointGrid grid_;  // Of their middles.
};

}  // namespace broadside
