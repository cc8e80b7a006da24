#include "server/battle/damage.hpp"

#include <algorithm>
#include <tuple>

namespace broadside {
namespace {

double share_of_damage(DamageClass damage_class, const Compartment& compartment,
                       double taken_so_far, const Rules& rules) {
  if (damage_class == DamageClass::citadel) return rules.citadel_share;
  if (damage_class == DamageClass::overpenetration) return rules.overpenetration_share;
  if (!compartment.hit_points) return rules.penetration_share;
  if (taken_so_far >= *compartment.hit_points) return rules.depleted_share;
  const bool saturated = taken_so_far >= *compartment.hit_points * rules.saturation_threshold;
  return saturated ? rules.saturated_share : rules.penetration_share;
}

}  // namespace

DamageClass damage_class_in(CompartmentKind kind) {
  const bool vital = kind == CompartmentKind::citadel || kind == CompartmentKind::magazine ||
                     kind == CompartmentKind::engine;
  return vital ? DamageClass::citadel : DamageClass::penetration;
}

void deal_damage(std::vector<Blow>& blows, const Catalog& catalog, const Rules& rules,
                 MatchState& state, std::vector<Event>& events) {
  std::sort(blows.begin(), blows.end(), [](const Blow& a, const Blow& b) {
    return std::tie(a.time_s, a.shell_id, a.ship_id) < std::tie(b.time_s, b.shell_id, b.ship_id);
  });
  for (const Blow& blow : blows) {
    Ship& ship = state.ships[blow.ship_id - 1];
    if (ship.sunk) continue;
    const Compartment& compartment =
        catalog.ship_classes[ship.ship_class].compartments[blow.compartment];
    double& taken = ship.compartment_damage[blow.compartment];
    double amount =
        blow.shell_damage * share_of_damage(blow.damage_class, compartment, taken, rules);
    if (ship.hit_points) {
      amount = std::min(amount, *ship.hit_points);
      *ship.hit_points -= amount;
      ship.sunk = *ship.hit_points == 0;
    }
    taken += amount;
    events.push_back({state.tick, blow.time_s,
                      DamageDealt{blow.shell_id, ship.id, blow.attacker_id, compartment.name,
                                  blow.damage_class, amount, ship.hit_points}});
    if (ship.sunk) events.push_back({state.tick, blow.time_s, ShipSunk{ship.id, blow.attacker_id}});
  }
  blows.clear();
}

}  // namespace broadside
