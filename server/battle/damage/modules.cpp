#include "server/battle/damage/modules.hpp"

#include "ballistics/random.hpp"

namespace broadside {
namespace {

// Used as the hit points of a ship that cannot sink. It is about a battleship's.
constexpr double nominal_hit_points = 60'000;

void destroy(Ship& ship, std::uint32_t compartment, const Attribution& attribution,
             const TickContext& context) {
  ship.compartments[compartment].module = ModuleState::destroyed;
  context.emit_change(ship, compartment, attribution, CompartmentChange::module_destroyed);
  if (context.class_of(ship).compartments[compartment].kind != CompartmentKind::magazine) return;
  Random random(context.settings.seed, Purpose::detonation, {ship.id, compartment});
  if (ship.hit_points && random.uniform() < context.rules().detonation_chance) {
    context.apply_damage(ship, compartment, attribution,
                         {.amount = *ship.hit_points, .cause = DamageCause::detonation});
  }
}

}  // namespace

void harm_module(Ship& ship, std::uint32_t compartment, double harm, const Attribution& attribution,
                 const TickContext& context) {
  const ShipClass& ship_class = context.class_of(ship);
  const Compartment& layout = ship_class.compartments[compartment];
  CompartmentState& state = ship.compartments[compartment];
  if (!layout.is_module() || state.module == ModuleState::destroyed || harm == 0) return;

  const double hit_points = layout.module_hit_points.value_or(
      ship_class.hit_points.value_or(nominal_hit_points) * context.rules().module_hit_points_share);
  state.module_harm += harm;
  if (state.module_harm >= hit_points) return destroy(ship, compartment, attribution, context);

  // A magazine has no function to lose, so it is never disabled.
  const double outage_s = context.rules().module_outage_s * harm / hit_points;
  if (layout.kind == CompartmentKind::magazine || outage_s == 0) return;
  if (state.module == ModuleState::working) {
    state.module = ModuleState::disabled;
    state.disabled_until_s = attribution.time_s;
    context.emit_change(ship, compartment, attribution, CompartmentChange::module_disabled);
  }
  state.disabled_until_s += outage_s;
}

void restore_module(Ship& ship, std::uint32_t compartment, const TickContext& context) {
  ModuleState& state = ship.compartments[compartment].module;
  if (state != ModuleState::disabled) return;
  state = ModuleState::working;
  context.emit_change(ship, compartment, {context.tick_start_s()},
                      CompartmentChange::module_restored);
}

double working_share(const Ship& ship, const ShipClass& ship_class, CompartmentKind kind) {
  if (!ship.may_have_damage_effects) return 1;
  double all = 0;
  double working = 0;
  for (std::size_t i = 0; i < ship.compartments.size(); ++i) {
    if (ship_class.compartments[i].kind != kind) continue;
    ++all;
    if (ship.compartments[i].module == ModuleState::working) ++working;
  }
  return all > 0 ? working / all : 1;
}

}  // namespace broadside
