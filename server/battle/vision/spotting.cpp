#include "server/battle/vision/spotting.hpp"

#include <utility>

namespace broadside {
namespace {

// About half of a usual detection range.
constexpr double lookout_cell_m = 6000;

}  // namespace

Vec3 masthead_m(const Ship& ship, const ShipClass& ship_class) {
  return ship.pose.position_m + Vec3{0, std::max(1.0, ship_class.armor.bounds().max_m.y), 0};
}

const PointGrid& Spotting::lookouts(Team team, const Books& books) {
  if (!std::exchange(is_current_, true)) {
    for (PointGrid& grid : lookouts_) grid.reset(lookout_cell_m);
    for (const Ship& ship : books.state.ships) {
      if (ship.sunk || ship.team == no_team) continue;
      lookouts_[ship.team - 1].add(ship.pose.position_m, ship.id);
    }
    for (PointGrid& grid : lookouts_) grid.sort();
  }
  return lookouts_[team - 1];
}

Teams Spotting::who_sees(const Ship& ship, const Books& books) {
  const Exposure& exposure = ship.exposure;
  const double now_s = books.tick_end_s();
  if (exposure.visibility == Visibility::revealed) return Teams::all();
  const bool stays_in_sight = ship.sunk || now_s < exposure.struck_until_s;
  Teams seen_by = stays_in_sight ? exposure.seen_by : Teams::only(ship.team);
  if (exposure.visibility == Visibility::hidden) return seen_by;

  const ShipClass& ship_class = books.class_of(ship);
  const double range_m =
      std::max(ship_class.detection_m, now_s < exposure.flash_until_s ? exposure.flash_m : 0);
  const auto sees_it = [&](ShipId lookout_id) {
    ++looks_;
    const Ship& lookout = books.state.ships[lookout_id - 1];
    if (level_length(lookout.pose.position_m - ship.pose.position_m) > range_m) return false;
    return books.map() == nullptr ||
           !books.map()->first_land(
               {masthead_m(lookout, books.class_of(lookout)), masthead_m(ship, ship_class)});
  };
  for (Team team = 1; team <= team_count; ++team) {
    if (!seen_by.has(team) &&
        lookouts(team, books).any_near(ship.pose.position_m, range_m, sees_it)) {
      seen_by = seen_by | Teams::only(team);
    }
  }
  return seen_by;
}

Teams Spotting::who_is_near(Vec3 point_m, double distance_m, const Books& books) {
  const auto is_near = [&](ShipId ship_id) {
    return length(books.state.ships[ship_id - 1].pose.position_m - point_m) <= distance_m;
  };
  Teams teams;
  for (Team team = 1; team <= team_count; ++team) {
    if (lookouts(team, books).any_near(point_m, distance_m, is_near)) {
      teams = teams | Teams::only(team);
    }
  }
  return teams;
}

}  // namespace broadside
