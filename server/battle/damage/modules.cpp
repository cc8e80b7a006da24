#include "server/battle/damage/modules.hpp"

#include <algorithm>

#include "ballistics/random.hpp"

namespace broadside {
namespace {

// What stands in for the hit points of a ship that cannot sink: about a battleship's.
constexpr double nominal_hit_points = 60'000;

void destroy(Ship& ship, std::uint32_t compartment, const Occasion& occasion, const Books& books) {
  ship.compartments[compartment].module = ModuleState::destroyed;
  books.tell(ship, compartment, occasion, CompartmentChange::module_destroyed);
  if (books.class_of(ship).compartments[compartment].kind != CompartmentKind::magazine) return;
  Random random(books.settings.seed, Purpose::detonation, {ship.id, compartment});
  if (ship.hit_points && random.uniform() < books.rules().detonation_chance) {
    books.deal(ship, compartment, occasion,
               {.amount = *ship.hit_points, .cause = DamageCause::detonation});
  }
}

}  // namespace

void harm_module(Ship& ship, std::uint32_t compartment, double harm, const Occasion& occasion,
                 const Books& books) {
  const ShipClass& ship_class = books.class_of(ship);
  const Compartment& layout = ship_class.compartments[compartment];
  CompartmentState& state = ship.compartments[compartment];
  if (!layout.is_module() || state.module == ModuleState::destroyed || harm == 0) return;

  const double hit_points = layout.module_hit_points.value_or(
      ship_class.hit_points.value_or(nominal_hit_points) * books.rules().module_hit_points_share);
  state.module_harm += harm;
  if (state.module_harm >= hit_points) return destroy(ship, compartment, occasion, books);

  // A magazine has no work to be kept from.
  const double outage_s = books.rules().module_outage_s * harm / hit_points;
  if (layout.kind == CompartmentKind::magazine || outage_s == 0) return;
  if (state.module == ModuleState::working) {
    state.module = ModuleState::disabled;
    state.disabled_until_s = occasion.time_s;
    books.tell(ship, compartment, occasion, CompartmentChange::module_disabled);
  }
  state.disabled_until_s += outage_s;
}

void restore_module(Ship& ship, std::uint32_t compartment, const Books& books) {
  ModuleState& state = ship.compartments[compartment].module;
  if (state != ModuleState::disabled) return;
  state = ModuleState::working;
  books.tell(ship, compartment, {books.tick_start_s()}, CompartmentChange::module_restored);
}

double working_share(const Ship& ship, const ShipClass& ship_class, CompartmentKind kind) {
  if (!ship.may_be_troubled) return 1;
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
