#include "server/battle/damage/damage_control.hpp"

#include <cmath>

#include "server/battle/damage/fire.hpp"
#include "server/battle/damage/flooding.hpp"
#include "server/battle/damage/modules.hpp"

namespace broadside {

namespace {

bool is_troubled(const CompartmentState& state) {
  return state.fire || state.inflow_m3_per_s > 0 || state.module != ModuleState::working;
}

void end_what_is_over(Ship& ship, const Books& books) {
  const double now_s = books.tick_start_s();
  for (std::uint32_t i = 0; i < ship.compartments.size(); ++i) {
    const CompartmentState& state = ship.compartments[i];
    if (state.fire && (ship.sunk || now_s >= state.fire->ends_s)) end_fire(ship, i, books);
    if (ship.sunk) {
      plug_holes(ship, i, books);
    } else if (state.module == ModuleState::disabled && now_s >= state.disabled_until_s) {
      restore_module(ship, i, books);
    }
  }
  ship.may_be_troubled = std::ranges::any_of(ship.compartments, is_troubled);
}

}  // namespace

void tend(Ship& ship, const Books& books) {
  if (ship.may_be_troubled) end_what_is_over(ship, books);
  const auto step_ticks = static_cast<std::uint32_t>(std::lround(books.settings.tick_hz));
  if (ship.sunk || books.state.tick % step_ticks != 0) return;
  const double step_s = step_ticks / books.settings.tick_hz;
  spread_water(ship, step_s, books);
  spread_fire(ship, step_s, books);
}

bool needs_repair(const Ship& ship) {
  return std::ranges::any_of(ship.compartments, [](const CompartmentState& state) {
    return state.fire || state.inflow_m3_per_s > 0 || state.module == ModuleState::disabled;
  });
}

void repair(Ship& ship, const Books& books) {
  for (std::uint32_t i = 0; i < ship.compartments.size(); ++i) {
    end_fire(ship, i, books);
    ship.compartments[i].heat = 0;
    plug_holes(ship, i, books);
    restore_module(ship, i, books);
  }
}

}  // namespace broadside
