#include "server/battle/damage/damage.hpp"

#include <algorithm>
#include <utility>

#include "server/battle/damage/fire.hpp"
#include "server/battle/damage/flooding.hpp"
#include "server/battle/damage/modules.hpp"

namespace broadside {
namespace {

// The share of a shell's damage that a hit does to a compartment that has taken so much already.
double share_of_damage(DamageClass damage_class, const Compartment& compartment,
                       double taken_so_far, const Rules& rules) {
  if (damage_class == DamageClass::citadel) return rules.citadel_share;
  if (damage_class == DamageClass::overpenetration) return rules.overpenetration_share;
  if (!compartment.hit_points) return rules.penetration_share;
  if (taken_so_far >= *compartment.hit_points) return rules.depleted_share;
  const bool saturated = taken_so_far >= *compartment.hit_points * rules.saturation_threshold_share;
  return saturated ? rules.saturated_share : rules.penetration_share;
}

void apply_pending(const PendingDamage& pending, const TickContext& context) {
  const Attribution& attribution = pending.attribution;
  Ship& ship = context.state.ship(pending.ship_id);
  const double harm_share = context.harm_share(attribution.attacker_id, ship);
  if (ship.sunk || harm_share == 0) return;
  const double damage = pending.shell_damage * harm_share;
  if (attribution.torpedo_id != 0) {
    context.apply_damage(
        ship, pending.compartment, attribution,
        {.amount = damage, .cause = DamageCause::torpedo, .torpedo_id = attribution.torpedo_id});
    return;
  }

  const Rules& rules = context.rules();
  const std::uint32_t compartment = pending.compartment.value();
  double& taken = ship.compartments[compartment].damage;
  const double share = share_of_damage(
      pending.damage_class, context.class_of(ship).compartments[compartment], taken, rules);
  taken += context.apply_damage(ship, compartment, attribution,
                                {.shell_id = attribution.shell_id,
                                 .damage_class = pending.damage_class,
                                 .amount = damage * share});

  const bool passed_through = pending.damage_class == DamageClass::overpenetration;
  const double harm =
      damage * (passed_through ? rules.overpenetration_share : rules.direct_harm_share);
  if (!ship.sunk) harm_module(ship, compartment, harm, attribution, context);
}

void apply_pending(const PendingEffect& effect, const TickContext& context) {
  const Attribution& attribution = effect.attribution;
  Ship& ship = context.state.ship(effect.ship_id);
  const double harm_share = context.harm_share(attribution.attacker_id, ship);
  if (ship.sunk || harm_share == 0) return;
  if (const auto* fragments = std::get_if<PendingEffect::Fragments>(&effect.what)) {
    harm_module(ship, effect.compartment, fragments->harm * harm_share, attribution, context);
  } else if (const auto* hole = std::get_if<PendingEffect::Hole>(&effect.what)) {
    open_hole(ship, effect.compartment,
              {hole->ship_point_m, hole->area_m2 * harm_share, hole->is_under_water}, attribution,
              context);
  } else {
    start_fire(ship, effect.compartment, attribution, context);
  }
}

constexpr auto is_earlier = [](const auto& a, const auto& b) {
  return std::pair(a.attribution.time_s, a.attribution.shell_id) <
         std::pair(b.attribution.time_s, b.attribution.shell_id);
};

}  // namespace

DamageClass damage_class_in(CompartmentKind kind) {
  const bool vital = kind == CompartmentKind::citadel || kind == CompartmentKind::magazine ||
                     kind == CompartmentKind::engine;
  return vital ? DamageClass::citadel : DamageClass::penetration;
}

void deal_damage(PendingHits& pending, const TickContext& context) {
  std::stable_sort(pending.damage.begin(), pending.damage.end(), is_earlier);
  std::stable_sort(pending.effects.begin(), pending.effects.end(), is_earlier);
  auto effect = pending.effects.begin();
  for (const PendingDamage& damage : pending.damage) {
    for (; effect != pending.effects.end() && is_earlier(*effect, damage); ++effect)
      apply_pending(*effect, context);
    apply_pending(damage, context);
  }
  for (; effect != pending.effects.end(); ++effect) apply_pending(*effect, context);
  pending.damage.clear();
  pending.effects.clear();
}

}  // namespace broadside
