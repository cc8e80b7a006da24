#include "server/battle/damage/damage_control.hpp"

#include <cmath>

#include "server/battle/damage/fire.hpp"
#include "server/battle/damage/flooding.hpp"
#include "server/battle/damage/modules.hpp"

namespace broadside {

namespace {

bool has_damage_effects(const CompartmentState& state) {
  return state.fire || state.is_flooding || state.module != ModuleState::working;
}

void expire_effects(Ship& ship, const TickContext& context) {
  const double now_s = context.tick_start_s();
  for (std::uint32_t i = 0; i < ship.compartments.size(); ++i) {
    const CompartmentState& state = ship.compartments[i];
    if (state.fire && (ship.sunk || now_s >= state.fire->ends_s)) end_fire(ship, i, context);
    if (ship.sunk) {
      // Dry holes stay, or the state would depend on `may_have_damage_effects`, which is not
      // stored.
      if (state.is_flooding) plug_holes(ship, i, context);
    } else if (state.module == ModuleState::disabled && now_s >= state.disabled_until_s) {
      restore_module(ship, i, context);
    }
  }
  ship.may_have_damage_effects = std::ranges::any_of(ship.compartments, has_damage_effects);
}

}  // namespace

void update_damage_effects(Ship& ship, const TickContext& context) {
  if (ship.may_have_damage_effects) expire_effects(ship, context);
  const auto step_ticks = static_cast<std::uint32_t>(std::lround(context.settings.tick_hz));
  if (ship.sunk || context.state.tick % step_ticks != 0) return;
  const double step_s = step_ticks / context.settings.tick_hz;
  spread_water(ship, step_s, context);
  if (!ship.sunk) spread_fire(ship, step_s, context);
}

bool needs_repair(const Ship& ship) {
  return std::ranges::any_of(ship.compartments, [](const CompartmentState& state) {
    return state.fire || state.is_flooding || state.module == ModuleState::disabled;
  });
}

void repair(Ship& ship, const TickContext& context) {
  for (std::uint32_t i = 0; i < ship.compartments.size(); ++i) {
    end_fire(ship, i, context);
    ship.compartments[i].heat = 0;
    plug_holes(ship, i, context);
    restore_module(ship, i, context);
  }
}

}  // namespace broadside
