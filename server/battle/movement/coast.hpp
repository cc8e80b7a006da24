#pragma once

#include <span>
#include <vector>

#include "server/battle/catalog/island.hpp"
#include "server/battle/movement/broad_phase.hpp"

namespace broadside {

// A spatial index of a map's shores. Finding those near a ship costs no more on a larger map.
class Coast {
 public:
  // The islands must outlive it.
  explicit Coast(std::span<const Island> islands);

  // Returns the shore segments that may overlap a disc, possibly with duplicates.
  std::vector<Segment> within(const Disc& disc) const;

 private:
  std::vector<const Island::Tile*> tiles_;
  PointGrid grid_;  // Holds the centers of the tiles.
};

}  // namespace broadside
