#pragma once

#include <vector>

#include "server/battle/catalog.hpp"
#include "server/battle/events.hpp"
#include "server/battle/state.hpp"

namespace broadside {

// What one shell does to one ship, before it is known what the ship has left to lose.
struct Blow {
  double time_s = 0;
  ShellId shell_id = 0;
  ShipId attacker_id = no_ship;
  ShipId ship_id = no_ship;
  std::uint32_t compartment = 0;
  DamageClass damage_class = DamageClass::penetration;
  double shell_damage = 0;
};

// The class of hit for a shell that ends in such a compartment.
DamageClass damage_class_in(CompartmentKind kind);

// Takes hit points for a tick's blows in order of time, and tells of it.
void deal_damage(std::vector<Blow>& blows, const Catalog& catalog, const Rules& rules,
                 MatchState& state, std::vector<Event>& events);

}  // namespace broadside
