#pragma once

#include <utility>
#include <vector>

#include "broadside/events.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/battle/settings.hpp"
#include "server/battle/state.hpp"

namespace broadside {

// When something happened to a ship, and which shell or torpedo and attacker caused it.
struct Attribution {
  double time_s = 0;
  ShellId shell_id = 0;
  ShipId attacker_id = no_ship;
  TorpedoId torpedo_id = 0;
};

// Builds the event in its place, because an event is costly to move.
template <class What>
void add_event(std::vector<Event>& events, std::uint32_t tick, double time_s, What&& what) {
  Event& event = events.emplace_back();
  event.tick = tick;
  event.time_s = time_s;
  event.what = std::forward<What>(what);
}

// The data that every phase of a tick works on. Hit points are lost only through `apply_damage`, so
// the damage in events always adds up to the hit points lost.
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

  // Adds an event to this tick's. Without a time, it happens at the tick's start.
  template <class What>
  void emit(What&& what) const {
    emit(tick_start_s(), std::forward<What>(what));
  }
  template <class What>
  void emit(double time_s, What&& what) const {
    add_event(events, state.tick, time_s, std::forward<What>(what));
  }

  // The share of any harm from this attacker that a ship suffers: it differs from 1 only between
  // allies.
  double harm_share(ShipId attacker_id, const Ship& victim) const;

  // Applies `damage.amount`, limited to the ship's remaining hit points, and returns the amount
  // applied. It fills in the event's ship, compartment, attacker and remaining hit points, and
  // updates the attacker's score and what the ship can heal.
  double apply_damage(Ship& ship, std::optional<std::uint32_t> compartment,
                      const Attribution& attribution, DamageDealt damage,
                      SinkingCause sinking = SinkingCause::damage) const;

  // Must be called for every change in a compartment.
  void emit_change(Ship& ship, std::uint32_t compartment, const Attribution& attribution,
                   CompartmentChange change) const;
};

// Returns the ships that were not removed, in descending order of damage dealt.
std::vector<const Ship*> by_score(const BattleState& state);

}  // namespace broadside
