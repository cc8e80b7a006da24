#include "server/battle/vision/spotting.hpp"

#include <algorithm>
#include <utility>

#include "server/battle/effects/effects.hpp"
#include "server/battle/vision/smoke.hpp"

namespace broadside {
namespace {

// About half of a usual detection range.
constexpr double observer_cell_m = 6000;

// Land hides a torpedo's wake, or a puff of smoke, if it hides the point this high above it.
constexpr double wake_height_m = 1;
constexpr double smoke_height_m = 50;

bool shows_flash(const Ship& ship, const TickContext& context) {
  return context.tick_end_s() < ship.exposure.flash_until_s;
}

// The distance from which a ship is seen if nothing is in the way.
double detection_m(const Ship& ship, const TickContext& context) {
  return std::max(context.class_of(ship).detection_m * modifiers_of(ship).detection_scale,
                  shows_flash(ship, context) ? ship.exposure.flash_m : 0);
}

bool has_in_sight(const Ship& observer, Vec3 point_m, double range_m, const TickContext& context) {
  return level_length(observer.pose.position_m - point_m) <= range_m &&
         !is_blocked_by_land({masthead_m(observer, context.class_of(observer)), point_m}, context);
}

}  // namespace

Vec3 masthead_m(const Ship& ship, const ShipClass& ship_class) {
  return ship.pose.position_m + Vec3{0, std::max(1.0, ship_class.armor.bounds().max_m.y), 0};
}

bool is_blocked_by_land(const Segment& sight, const TickContext& context) {
  return context.map() != nullptr && context.map()->meets_land(sight);
}

bool sees(const Ship& observer, const Ship& ship, const TickContext& context) {
  const double apart_m = level_length(observer.pose.position_m - ship.pose.position_m);
  const double sure_m =
      std::max(context.rules().close_spotting_m, modifiers_of(observer).ship_sight_m);
  if (apart_m < sure_m) return true;
  if (apart_m > detection_m(ship, context)) return false;

  const ShipClass& ship_class = context.class_of(ship);
  const Segment sight{masthead_m(observer, context.class_of(observer)),
                      masthead_m(ship, ship_class)};
  const bool shows_through_smoke =
      shows_flash(ship, context) && apart_m <= ship_class.smoke_firing_detection_m;
  return (shows_through_smoke || !is_blocked_by_smoke(sight, context.state.smoke)) &&
         !is_blocked_by_land(sight, context);
}

const Spotting::Observers& Spotting::observers(Team team, const TickContext& context) {
  if (!std::exchange(is_current_, true)) {
    for (Observers& side : observers_) {
      side.grid.reset(observer_cell_m);
      side.ship_sight_m = side.torpedo_sight_m = 0;
    }
    for (const Ship& ship : context.state.ships) {
      if (ship.sunk || ship.team == no_team) continue;
      Observers& side = observers_[ship.team - 1];
      side.grid.add(ship.pose.position_m, ship.id);
      const Modifiers modifiers = modifiers_of(ship);
      side.ship_sight_m = std::max(side.ship_sight_m, modifiers.ship_sight_m);
      side.torpedo_sight_m = std::max(side.torpedo_sight_m, modifiers.torpedo_sight_m);
    }
    for (Observers& side : observers_) side.grid.sort();
  }
  return observers_[team - 1];
}

template <class Reach, class Test>
Teams Spotting::with_observers(Teams teams, Vec3 point_m, Reach reach_m, Test test,
                               const TickContext& context) {
  const auto passes = [&](ShipId id) { return test(context.state.ship(id)); };
  for (Team team = 1; team <= team_count; ++team) {
    if (teams.has(team)) continue;
    const Observers& side = observers(team, context);
    if (side.grid.any_near(point_m, reach_m(side), passes)) teams = teams | Teams::only(team);
  }
  return teams;
}

Teams Spotting::who_sees(const Ship& ship, const TickContext& context) {
  const Exposure& exposure = ship.exposure;
  if (exposure.visibility == Visibility::revealed) return Teams::all();
  const bool stays_in_sight = ship.sunk || context.tick_end_s() < exposure.struck_until_s;
  const Teams seen_by = stays_in_sight ? exposure.seen_by : Teams::only(ship.team);
  if (exposure.visibility == Visibility::hidden) return seen_by;

  const double range_m = std::max(detection_m(ship, context), context.rules().close_spotting_m);
  return with_observers(
      seen_by, ship.pose.position_m,
      [&](const Observers& side) { return std::max(range_m, side.ship_sight_m); },
      [&](const Ship& observer) {
        ++sight_tests_;
        return sees(observer, ship, context);
      },
      context);
}

Teams Spotting::who_sees(const Torpedo& torpedo, const TickContext& context) {
  const double range_m = context.catalog.shell_types[torpedo.shell_type].torpedo.detection_m;
  Vec3 wake_m = torpedo.position_m(context.tick_end_s());
  wake_m.y = wake_height_m;
  return with_observers(
      torpedo.seen_by, wake_m,
      [&](const Observers& side) { return std::max(range_m, side.torpedo_sight_m); },
      [&](const Ship& observer) {
        return level_length(observer.pose.position_m - wake_m) <
                   modifiers_of(observer).torpedo_sight_m ||
               has_in_sight(observer, wake_m, range_m, context);
      },
      context);
}

Teams Spotting::who_sees(const SmokePuff& puff, const TickContext& context) {
  const double range_m = context.rules().smoke_sight_m + puff.radius_m;
  const Vec3 top_m = puff.center_m + Vec3{0, smoke_height_m, 0};
  return with_observers(
      puff.seen_by, top_m, [&](const Observers& /*side*/) { return range_m; },
      [&](const Ship& observer) {
        return level_length(observer.pose.position_m - top_m) <= puff.radius_m ||
               has_in_sight(observer, top_m, range_m, context);
      },
      context);
}

Teams Spotting::who_is_near(Vec3 point_m, double distance_m, const TickContext& context) {
  return with_observers(
      {}, point_m, [&](const Observers& /*side*/) { return distance_m; },
      [&](const Ship& ship) { return length(ship.pose.position_m - point_m) <= distance_m; },
      context);
}

}  // namespace broadside
