#pragma once

#include <array>

#include "server/battle/geometry/point_grid.hpp"
#include "server/battle/tick_context.hpp"

namespace broadside {

// Finds which teams can see a ship or a shell. Nothing here is part of the battle's state.
class Spotting {
 public:
  // Call it whenever ships have moved.
  void invalidate() { is_current_ = false; }

  // The teams that see a ship at the end of this tick.
  Teams who_sees(const Ship& ship, const TickContext& context);

  // The teams that have a ship afloat within a distance of a point.
  Teams who_is_near(Vec3 point_m, double distance_m, const TickContext& context);

  // The number of times that an observer has been tested against a ship.
  std::uint64_t sight_tests() const { return sight_tests_; }

 private:
  const PointGrid& observers(Team team, const TickContext& context);

  std::array<PointGrid, team_count> observers_;
  bool is_current_ = false;
  std::uint64_t sight_tests_ = 0;
};

// A line of sight runs from one ship's masthead to the other's.
Vec3 masthead_m(const Ship& ship, const ShipClass& ship_class);

}  // namespace broadside
