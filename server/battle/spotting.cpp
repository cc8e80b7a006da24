#include "server/battle/spotting.hpp"

#include <concepts>
#include <utility>

namespace broadside {
namespace {

// About half of a usual detection range.
constexpr double lookout_cell_m = 6000;

void tell_sightings(Ship& ship, Teams seen_by, double time_s, const Books& books) {
  for (Team team = 1; team <= team_count; ++team) {
    if (seen_by.has(team) == ship.exposure.seen_by.has(team)) continue;
    books.events.push_back({books.state.tick, time_s, ShipSighted{ship.id, team, seen_by.has(team)},
                            Teams::only(team)});
  }
  ship.exposure.seen_by = seen_by;
}

// The ship whose pose or state an event gives away.
ShipId subject_of(const Event& event) {
  return std::visit(
      []<class What>(const What& what) {
        // A shell's flight and the roster are there for all to see.
        constexpr bool is_public =
            std::same_as<What, ShellFired> || std::same_as<What, ShipRemoved>;
        if constexpr (!is_public && requires { what.ship_id; }) {
          return what.ship_id;
        } else {
          return no_ship;
        }
      },
      event.what);
}

// Where fragments end shows what stopped them.
bool is_in_the_way(const Ship& ship, const ShipClass& ship_class, const ShellEnded& burst,
                   double tick_s) {
  const Box& hull = ship_class.armor.bounds();
  Box cloud{burst.point_m, burst.point_m};
  for (const Vec3 end_m : burst.fragments_m) cloud.add(end_m);
  const double reach_m = length(cloud.size_m()) + length(ship.velocity_mps) * tick_s + 1;
  if (length(burst.point_m - ship.pose.position_m) > reach_m + 2 * radius_m(hull)) return false;
  const Frame frame(ship.pose);
  const Box near = swept_bounds(ship_class).padded(length(ship.velocity_mps) * tick_s + 1);
  return std::ranges::any_of(burst.fragments_m,
                             [&](Vec3 end_m) { return near.holds(frame.ship_from_world(end_m)); });
}

}  // namespace

Vec3 masthead_m(const Ship& ship, const ShipClass& ship_class) {
  return ship.pose.position_m + Vec3{0, std::max(1.0, ship_class.armor.bounds().max_m.y), 0};
}

void Spotting::update(bool urgent, const Books& books) {
  std::vector<Ship>& ships = books.state.ships;
  unmarked_.clear();
  std::swap(unmarked_, books.events);
  for (Event& event : unmarked_) {
    show_those_struck_by(event, books);
    if (const ShipId id = subject_of(event)) event.known_to = ships[id - 1].exposure.seen_by;
    books.events.push_back(std::move(event));
  }

  const auto interval = std::llround(books.rules().lookout_interval_s * books.settings.tick_hz);
  const bool is_due = urgent || interval <= 1 || books.state.tick % interval == 0;
  bool are_posted = false;
  for (Ship& ship : ships) {
    const double fades_s = ship.exposure.struck_until_s;
    const bool fades = fades_s > books.tick_start_s() && fades_s <= books.tick_end_s();
    if (ship.sunk || !(is_due || fades)) continue;
    if (!std::exchange(are_posted, true)) post_lookouts(books);
    tell_sightings(ship, who_sees(ship, books), books.tick_end_s(), books);
  }
}

void Spotting::show_those_struck_by(const Event& event, const Books& books) {
  const auto* const damage = std::get_if<DamageDealt>(&event.what);
  const auto* const collision = std::get_if<ShipsCollided>(&event.what);
  const auto* const ending = std::get_if<ShellEnded>(&event.what);
  if (std::holds_alternative<PlateHit>(event.what) ||
      std::holds_alternative<ShipSunk>(event.what) ||
      (damage != nullptr && damage->cause == DamageCause::shell)) {
    show(subject_of(event), event.time_s, books);
  } else if (collision != nullptr && collision->other_ship_id != no_ship) {
    show(collision->ship_id, event.time_s, books);
    show(collision->other_ship_id, event.time_s, books);
  } else if (ending != nullptr && !ending->fragments_m.empty()) {
    for (const Ship& ship : books.state.ships) {
      if (ship.removed || !is_in_the_way(ship, books.class_of(ship), *ending, books.tick_s()))
        continue;
      show(ship.id, event.time_s, books);
    }
  }
}

void Spotting::show(ShipId ship_id, double time_s, const Books& books) {
  Ship& ship = books.state.ships[ship_id - 1];
  ship.exposure.struck_until_s = time_s + books.rules().struck_spotting_s;
  tell_sightings(ship, Teams::all(), time_s, books);
}

void Spotting::post_lookouts(const Books& books) {
  for (PointGrid& grid : lookouts_) grid.reset(lookout_cell_m);
  for (const Ship& ship : books.state.ships) {
    if (!ship.sunk && ship.team != no_team)
      lookouts_[ship.team - 1].add(ship.pose.position_m, ship.id);
  }
  for (PointGrid& grid : lookouts_) grid.sort();
}

Teams Spotting::who_sees(const Ship& ship, const Books& books) {
  const Exposure& exposure = ship.exposure;
  const double now_s = books.tick_end_s();
  if (exposure.visibility == Visibility::revealed || now_s < exposure.struck_until_s) {
    return Teams::all();
  }
  Teams seen_by = Teams::only(ship.team);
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
    if (team != ship.team && lookouts_[team - 1].any_near(ship.pose.position_m, range_m, sees_it)) {
      seen_by = seen_by | Teams::only(team);
    }
  }
  return seen_by;
}

}  // namespace broadside
