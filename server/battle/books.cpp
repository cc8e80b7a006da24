#include "server/battle/books.hpp"

#include <algorithm>

namespace broadside {

double Books::deal(Ship& ship, std::uint32_t compartment, const Occasion& occasion,
                   DamageDealt damage) const {
  if (ship.sunk) return 0;
  if (ship.hit_points) {
    damage.amount = std::min(damage.amount, *ship.hit_points);
    *ship.hit_points -= damage.amount;
    ship.sunk = *ship.hit_points == 0;
  }
  damage.ship_id = ship.id;
  damage.attacker_id = occasion.attacker_id;
  damage.compartment = class_of(ship).compartments[compartment].name;
  damage.hit_points_left = ship.hit_points;
  events.push_back({state.tick, occasion.time_s, damage});
  if (ship.sunk)
    events.push_back({state.tick, occasion.time_s, ShipSunk{ship.id, occasion.attacker_id}});
  return damage.amount;
}

void Books::tell(const Ship& ship, std::uint32_t compartment, const Occasion& occasion,
                 Change change) const {
  events.push_back({state.tick, occasion.time_s,
                    CompartmentChanged{ship.id, class_of(ship).compartments[compartment].name,
                                       change, occasion.shell_id}});
}

}  // namespace broadside
