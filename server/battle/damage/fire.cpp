#include "server/battle/damage/fire.hpp"

#include <algorithm>

#include "server/battle/damage/compartment_neighbors.hpp"

namespace broadside {
namespace {

// Less heat than this is none, so that a ship whose fires are over costs nothing.
constexpr double heat_min = 1e-3;

bool is_doused(const CompartmentState& state, const Rules& rules) {
  return state.water > 0 && state.water >= rules.dousing_water_share;
}

void burn(Ship& ship, std::uint32_t compartment, const Books& books) {
  Fire& fire = ship.compartments[compartment].fire.value();
  const double until_s = std::min(books.tick_start_s(), fire.ends_s);
  const double amount = books.class_of(ship).hit_points.value_or(0) *
                        books.rules().fire_damage_share_per_s * (until_s - fire.billed_to_s);
  fire.billed_to_s = until_s;
  if (amount <= 0) return;
  books.deal(ship, compartment, {.time_s = books.tick_start_s(), .attacker_id = fire.attacker_id},
             {.amount = amount, .cause = DamageCause::fire});
}

// What a compartment's hotter neighbors give it.
struct Warming {
  double heat_per_s = 0;
  ShipId attacker_id = no_ship;  // Of a fire among them.
};

std::vector<Warming> warm(const Ship& ship, const std::vector<Compartment>& layout,
                          const Rules& rules) {
  std::vector<Warming> warmings(layout.size());
  for (std::size_t from = 0; from < layout.size(); ++from) {
    const CompartmentState& source = ship.compartments[from];
    if (source.heat == 0) continue;
    for (std::size_t to = 0; to < layout.size(); ++to) {
      const double excess = source.heat - ship.compartments[to].heat;
      if (excess <= 0 || !are_neighbors(layout[from], layout[to])) continue;
      warmings[to].heat_per_s += rules.heat_spread_per_s * excess;
      if (source.fire) warmings[to].attacker_id = source.fire->attacker_id;
    }
  }
  return warmings;
}

}  // namespace

void start_fire(Ship& ship, std::uint32_t compartment, const Occasion& occasion,
                const Books& books) {
  CompartmentState& state = ship.compartments[compartment];
  if (state.fire || is_doused(state, books.rules())) return;
  state.fire = {occasion.attacker_id, occasion.time_s,
                occasion.time_s + books.class_of(ship).fire_duration_s};
  state.heat = 1;
  books.tell(ship, compartment, occasion, CompartmentChange::fire_started);
}

void end_fire(Ship& ship, std::uint32_t compartment, const Books& books) {
  CompartmentState& state = ship.compartments[compartment];
  if (!state.fire) return;
  burn(ship, compartment, books);
  state.fire.reset();
  state.burnt_out = true;
  state.heat = 0;
  books.tell(ship, compartment, {books.tick_start_s()}, CompartmentChange::fire_ended);
}

void spread_fire(Ship& ship, double step_s, const Books& books) {
  if (std::ranges::all_of(ship.compartments,
                          [](const CompartmentState& one) { return one.heat == 0; }))
    return;
  const Rules& rules = books.rules();
  const std::vector<Warming> warmings = warm(ship, books.class_of(ship).compartments, rules);
  for (std::uint32_t i = 0; i < warmings.size() && !ship.sunk; ++i) {
    CompartmentState& state = ship.compartments[i];
    if (is_doused(state, rules)) {
      end_fire(ship, i, books);
      state.heat = 0;
    } else if (state.fire) {
      burn(ship, i, books);
    } else {
      const double gain = warmings[i].heat_per_s * step_s;
      state.heat =
          std::min(1.0, state.heat * std::max(0.0, 1 - rules.heat_fade_per_s * step_s) + gain);
      if (gain == 0 && state.heat < heat_min) state.heat = 0;
      if (state.heat >= rules.ignition_heat && !state.burnt_out) {
        start_fire(ship, i,
                   {.time_s = books.tick_start_s(), .attacker_id = warmings[i].attacker_id}, books);
      }
    }
  }
}

}  // namespace broadside
