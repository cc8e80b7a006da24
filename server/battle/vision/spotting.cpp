#include "server/battle/vision/spotting.hpp"

#include <utility>

namespace broadside {
namespace {

// About half of a usual detection range.
constexpr double observer_cell_m = 6000;

}  // namespace

Vec3 masthead_m(const Ship& ship, const ShipClass& ship_class) {
  return ship.pose.position_m + Vec3{0, std::max(1.0, ship_class.armor.bounds().max_m.y), 0};
}

const PointGrid& Spotting::observers(Team team, const TickContext& context) {
  if (!std::exchange(is_current_, true)) {
    for (PointGrid& grid : observers_) grid.reset(observer_cell_m);
    for (const Ship& ship : context.state.ships) {
      if (ship.sunk || ship.team == no_team) continue;
      observers_[ship.team - 1].add(ship.pose.position_m, ship.id);
    }
    for (PointGrid& grid : observers_) grid.sort();
  }
  return observers_[team - 1];
}

Teams Spotting::who_sees(const Ship& ship, const TickContext& context) {
  const Exposure& exposure = ship.exposure;
  const double now_s = context.tick_end_s();
  if (exposure.visibility == Visibility::revealed) return Teams::all();
  const bool stays_in_sight = ship.sunk || now_s < exposure.struck_until_s;
  Teams seen_by = stays_in_sight ? exposure.seen_by : Teams::only(ship.team);
  if (exposure.visibility == Visibility::hidden) return seen_by;

  const ShipClass& ship_class = context.class_of(ship);
  const double range_m =
      std::max(ship_class.detection_m, now_s < exposure.flash_until_s ? exposure.flash_m : 0);
  const auto sees_it = [&](ShipId observer_id) {
    ++sight_tests_;
    const Ship& observer = context.state.ships[observer_id - 1];
    if (level_length(observer.pose.position_m - ship.pose.position_m) > range_m) return false;
    return context.map() == nullptr ||
           !context.map()->first_land(
               {masthead_m(observer, context.class_of(observer)), masthead_m(ship, ship_class)});
  };
  for (Team team = 1; team <= team_count; ++team) {
    if (!seen_by.has(team) &&
        observers(team, context).any_near(ship.pose.position_m, range_m, sees_it)) {
      seen_by = seen_by | Teams::only(team);
    }
  }
  return seen_by;
}

Teams Spotting::who_is_near(Vec3 point_m, double distance_m, const TickContext& context) {
  const auto is_near = [&](ShipId ship_id) {
    return length(context.state.ships[ship_id - 1].pose.position_m - point_m) <= distance_m;
  };
  Teams teams;
  for (Team team = 1; team <= team_count; ++team) {
    if (observers(team, context).any_near(point_m, distance_m, is_near)) {
      teams = teams | Teams::only(team);
    }
  }
  return teams;
}

}  // namespace broadside
