#include "server/battle/damage/fire.hpp"

#include <algorithm>

#include "server/battle/damage/compartment_neighbors.hpp"

namespace broadside {
namespace {

// Heat below this is rounded to zero, so that a ship whose fires are out costs no more CPU time.
constexpr double heat_min = 1e-3;

bool is_doused(const CompartmentState& state, const Rules& rules) {
  return state.water > 0 && state.water >= rules.dousing_water_share;
}

void apply_fire_damage(Ship& ship, std::uint32_t compartment, const TickContext& context) {
  FireState& fire = ship.compartments[compartment].fire.value();
  const double until_s = std::min(context.tick_start_s(), fire.ends_s);
  const double amount = context.class_of(ship).hit_points.value_or(0) *
                        context.rules().fire_damage_share_per_s * (until_s - fire.damaged_until_s) *
                        context.harm_share(fire.attacker_id, ship);
  fire.damaged_until_s = until_s;
  if (amount <= 0) return;
  context.apply_damage(ship, compartment,
                       {.time_s = context.tick_start_s(), .attacker_id = fire.attacker_id},
                       {.amount = amount, .cause = DamageCause::fire});
}

// The heat that a compartment receives from its hotter neighbors.
struct HeatGain {
  double heat_per_s = 0;
  ShipId attacker_id = no_ship;  // Who started the fire in one of those neighbors.
};

std::vector<HeatGain> heat_gains_of(const Ship& ship, const std::vector<Compartment>& layout,
                                    const Rules& rules) {
  std::vector<HeatGain> heat_gains(layout.size());
  for (std::size_t from = 0; from < layout.size(); ++from) {
    const CompartmentState& source = ship.compartments[from];
    if (source.heat == 0) continue;
    for (std::size_t to = 0; to < layout.size(); ++to) {
      const double excess = source.heat - ship.compartments[to].heat;
      if (excess <= 0 || !are_neighbors(layout[from], layout[to])) continue;
      heat_gains[to].heat_per_s += rules.heat_spread_per_s * excess;
      if (source.fire) heat_gains[to].attacker_id = source.fire->attacker_id;
    }
  }
  return heat_gains;
}

}  // namespace

void start_fire(Ship& ship, std::uint32_t compartment, const Attribution& attribution,
                const TickContext& context) {
  CompartmentState& state = ship.compartments[compartment];
  if (state.fire || is_doused(state, context.rules())) return;
  const auto fires = std::ranges::count_if(
      ship.compartments, [](const CompartmentState& other) { return other.fire.has_value(); });
  if (static_cast<double>(fires) >= context.rules().fires_max) return;
  state.fire = {attribution.attacker_id, attribution.time_s,
                attribution.time_s + context.class_of(ship).fire_duration_s};
  state.heat = 1;
  context.emit_change(ship, compartment, attribution, CompartmentChange::fire_started);
}

void end_fire(Ship& ship, std::uint32_t compartment, const TickContext& context) {
  CompartmentState& state = ship.compartments[compartment];
  if (!state.fire) return;
  apply_fire_damage(ship, compartment, context);
  state.fire.reset();
  state.burnt_out = true;
  state.heat = 0;
  context.emit_change(ship, compartment, {context.tick_start_s()}, CompartmentChange::fire_ended);
}

void spread_fire(Ship& ship, double step_s, const TickContext& context) {
  if (std::ranges::all_of(ship.compartments,
                          [](const CompartmentState& one) { return one.heat == 0; }))
    return;
  const Rules& rules = context.rules();
  const std::vector<HeatGain> heat_gains =
      heat_gains_of(ship, context.class_of(ship).compartments, rules);
  for (std::uint32_t i = 0; i < heat_gains.size() && !ship.sunk; ++i) {
    CompartmentState& state = ship.compartments[i];
    if (is_doused(state, rules)) {
      end_fire(ship, i, context);
      state.heat = 0;
    } else if (state.fire) {
      apply_fire_damage(ship, i, context);
    } else {
      const double gain = heat_gains[i].heat_per_s * step_s;
      state.heat =
          std::min(1.0, state.heat * std::max(0.0, 1 - rules.heat_fade_per_s * step_s) + gain);
      if (gain == 0 && state.heat < heat_min) state.heat = 0;
      if (state.heat >= rules.ignition_heat && !state.burnt_out) {
        start_fire(ship, i,
                   {.time_s = context.tick_start_s(), .attacker_id = heat_gains[i].attacker_id},
                   context);
      }
    }
  }
}

}  // namespace broadside
