#pragma once

#include <optional>
#include <vector>

#include "server/bots/perception/world_view.hpp"

namespace broadside::bots {

// Chooses where to look for unseen enemies. It tries the nearest last sighting, then the middle of
// the map, where the enemy searches too, and then the square least recently visited by the team.
class Search {
 public:
  explicit Search(const Chart& chart);

  // Call it about once a second while there is no target.
  Vec3 goal_m(const WorldView& world);

  // Call this on sighting an enemy, so that the next search visits the middle again.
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
  std::optional<std::size_t> square_;  // The square that the ship is heading for.
  bool middle_searched_ = false;
};

}  // namespace broadside::bots
