#pragma once

#include <optional>
#include <vector>

#include "server/bots/world_view.hpp"

namespace broadside::bots {

// Where to look for an enemy that is out of sight: at the nearest trace of one, then in the middle
// of the map, where the enemy looks too, and then wherever the team has not been for longest.
class Search {
 public:
  explicit Search(const Chart& chart);

  // Call it about once a second while there is nothing to fire at.
  Vec3 goal_m(const WorldView& world);

  // Fresh contact makes the middle worth another visit.
  void start_over() {
    square_.reset();
    middle_searched_ = false;
  }

 private:
  struct Square {
    Vec3 middle_m;
    double searched_s = 0;
  };

  Vec3 sweep(const WorldView& world);

  std::vector<Square> squares_;
  double square_m_ = 0;
  std::optional<std::size_t> square_;  // The one that the ship is making for.
  bool middle_searched_ = false;
};

}  // namespace broadside::bots
