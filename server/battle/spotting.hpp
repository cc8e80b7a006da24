#pragma once

#include <array>
#include <vector>

#include "server/battle/books.hpp"
#include "server/battle/point_grid.hpp"

namespace broadside {

// Fog of war: which teams see each ship, and so which may know of each event. Nothing here is part
// of the match's state.
class Spotting {
 public:
  // Goes through a tick's events, which must be in order of time. It marks who may know of each,
  // and adds the sightings. Lookouts look at intervals, and in any tick that is `urgent`.
  void update(bool urgent, const Books& books);

  // How many times a lookout has tried to see a ship.
  std::uint64_t looks() const { return looks_; }

 private:
  void show_those_struck_by(const Event& event, const Books& books);
  void show(ShipId ship_id, double time_s, const Books& books);
  void post_lookouts(const Books& books);
  Teams who_sees(const Ship& ship, const Books& books);

  std::vector<Event> unmarked_;
  std::array<PointGrid, team_count> lookouts_;
  std::uint64_t looks_ = 0;
};

// Lookouts stand at the masthead, and that is what they see of others.
Vec3 masthead_m(const Ship& ship, const ShipClass& ship_class);

}  // namespace broadside
