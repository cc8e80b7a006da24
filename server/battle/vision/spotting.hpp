#pragma once

#include <array>
#include <vector>

#include "server/battle/geometry/point_grid.hpp"
#include "server/battle/tick_context.hpp"

namespace broadside {

// Finds which teams can see a ship, a shell, a torpedo or smoke. Nothing here is part of the
// battle's state.
class Spotting {
 public:
  // Call it whenever ships have moved.
  void invalidate() { is_current_ = false; }

  // The teams that see a ship at the end of this tick.
  Teams who_sees(const Ship& ship, const TickContext& context);

  // Each returns the teams that know of it by the end of this tick. Once seen, it stays known.
  Teams who_sees(const Torpedo& torpedo, const TickContext& context);
  Teams who_sees(const SmokePuff& puff, const TickContext& context);

  // The teams that have a ship afloat within a distance of a point.
  Teams who_is_near(Vec3 point_m, double distance_m, const TickContext& context);

  // The number of times that an observer has been tested against a ship.
  std::uint64_t sight_tests() const { return sight_tests_; }

 private:
  // A team's ships afloat, and the longest reach of any of their radars and hydrophones.
  struct Observers {
    PointGrid grid;
    double ship_sight_m = 0;
    double torpedo_sight_m = 0;
  };

  const Observers& observers(Team team, const TickContext& context);

  // Adds to `teams` each other team with a ship that passes the test. `reach_m` gives the distance
  // from the point beyond which none of a team's ships can.
  template <class Reach, class Test>
  Teams with_observers(Teams teams, Vec3 point_m, Reach reach_m, Test test,
                       const TickContext& context);

  std::array<Observers, team_count> observers_;
  bool is_current_ = false;
  std::uint64_t sight_tests_ = 0;
};

// Whether one ship sees another at the end of this tick: by range, gun flash, close spotting or
// radar, and past land and smoke. It ignores the ship's Visibility and recent hits.
bool sees(const Ship& observer, const Ship& ship, const TickContext& context);

// Whether land lies across a line of sight.
bool is_blocked_by_land(const Segment& sight, const TickContext& context);

// A line of sight runs from one ship's masthead to the other's.
Vec3 masthead_m(const Ship& ship, const ShipClass& ship_class);

}  // namespace broadside
