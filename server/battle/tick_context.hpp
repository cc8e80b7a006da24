#pragma once

#include <vector>

#include "broadside/events.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/battle/settings.hpp"
#include "server/battle/state.hpp"

namespace broadside {

// When something happens to a ship, and who is to blame.
struct Attribution {
  double time_s = 0;
  ShellId shell_id = 0;
  ShipId attacker_id = no_ship;
};

// Where harm to ships is written down. Hit points are lost here alone, so the damage that is told
// always adds up to them.
struct TickContext {
  const Catalog& catalog;
  const BattleSettings& settings;
  BattleState& state;
  std::vector<Event>& events;

  const Rules& rules() const { return settings.rules; }
  const ShipClass& class_of(const Ship& ship) const {
    return catalog.ship_classes[ship.ship_class];
  }
  const Map* map() const { return settings.map ? &catalog.maps[*settings.map] : nullptr; }

  double tick_s() const { return 1 / settings.tick_hz; }
  double tick_start_s() const { return settings.time_s(state.tick); }
  double tick_end_s() const { return settings.time_s(state.tick + 1); }
  std::uint32_t tick_after(double wait_s) const;

  // Takes as much of `damage.amount` as the ship has left, and returns how much that was. It fills
  // in the ship, the compartment, the attacker and what is left, and keeps the attacker's score.
  double apply_damage(Ship& ship, std::optional<std::uint32_t> compartment,
                      const Attribution& attribution, DamageDealt damage) const;

  // Every change in a compartment must be told.
  void emit_change(Ship& ship, std::uint32_t compartment, const Attribution& attribution,
                   CompartmentChange change) const;
};

// The ships that were not removed, by the damage that they dealt, most first.
std::vector<const Ship*> by_score(const BattleState& state);

}  // namespace broadside
