#include "server/battle/tick_context.hpp"

#include <algorithm>

namespace broadside {
namespace {

void keep_score(Ship& attacker, const Ship& victim, const DamageDealt& damage) {
  if (attacker.team == victim.team && victim.team != no_team) return;
  attacker.score.damage_dealt += damage.amount;
  if (damage.cause == DamageCause::shell) ++attacker.score.shells_hit;
  if (damage.cause == DamageCause::torpedo) ++attacker.score.torpedoes_hit;
  if (victim.sunk) ++attacker.score.ships_sunk;
}

double healable_share(const DamageDealt& damage, const Rules& rules) {
  if (damage.cause == DamageCause::fire || damage.cause == DamageCause::flooding) {
    return rules.healable_fire_share;
  }
  const bool is_citadel_hit =
      damage.cause == DamageCause::shell && damage.damage_class == DamageClass::citadel;
  return is_citadel_hit ? rules.healable_citadel_share : rules.healable_other_share;
}

}  // namespace

std::uint32_t TickContext::tick_after(double wait_s) const {
  return state.tick + static_cast<std::uint32_t>(std::ceil(wait_s * settings.tick_hz - 1e-9));
}

double TickContext::harm_share(ShipId attacker_id, const Ship& victim) const {
  const bool is_ally = attacker_id != no_ship && victim.team != no_team &&
                       state.ship(attacker_id).team == victim.team;
  return is_ally ? rules().friendly_fire_share : 1;
}

double TickContext::apply_damage(Ship& ship, std::optional<std::uint32_t> compartment,
                                 const Attribution& attribution, DamageDealt damage,
                                 SinkingCause sinking) const {
  if (ship.sunk) return 0;
  if (ship.hit_points) {
    damage.amount = std::min(damage.amount, *ship.hit_points);
    *ship.hit_points -= damage.amount;
    ship.sunk = *ship.hit_points == 0;
    ship.healable += damage.amount * healable_share(damage, rules());
  }
  damage.ship_id = ship.id;
  damage.attacker_id = attribution.attacker_id;
  if (compartment) damage.compartment = class_of(ship).compartments[*compartment].name;
  damage.hit_points_left = ship.hit_points;
  emit(attribution.time_s, damage);
  if (ship.sunk) {
    ship.sunk_at_s = attribution.time_s;
    emit(attribution.time_s, ShipSunk{ship.id, attribution.attacker_id, sinking});
  }
  if (attribution.attacker_id != no_ship)
    keep_score(state.ship(attribution.attacker_id), ship, damage);
  return damage.amount;
}

void TickContext::emit_change(Ship& ship, std::uint32_t compartment, const Attribution& attribution,
                              CompartmentChange change) const {
  ship.may_have_damage_effects = true;
  emit(attribution.time_s,
       CompartmentChanged{ship.id, class_of(ship).compartments[compartment].name, change,
                          attribution.shell_id, attribution.torpedo_id});
}

std::vector<const Ship*> by_score(const BattleState& state) {
  std::vector<const Ship*> ships;
  for (const Ship& ship : state.ships) {
    if (!ship.removed) ships.push_back(&ship);
  }
  std::ranges::stable_sort(ships, std::greater(),
                           [](const Ship* ship) { return ship->score.damage_dealt; });
  return ships;
}

}  // namespace broadside
