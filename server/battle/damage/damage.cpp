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
  Ship& ship = context.state.ships[pending.ship_id - 1];
  const double harm_share = context.harm_share(pending.attacker_id, ship);
  if (ship.sunk || harm_share == 0) return;
  const double damage = pending.shell_damage * harm_share;
  const Attribution attribution{pending.time_s, pending.shell_id, pending.attacker_id,
                                pending.torpedo_id};
  if (pending.torpedo_id != 0) {
    context.apply_damage(
        ship, pending.compartment, attribution,
        {.amount = damage, .cause = DamageCause::torpedo, .torpedo_id = pending.torpedo_id});
    return;
  }

  const Rules& rules = context.rules();
  const std::uint32_t compartment = pending.compartment.value();
  double& taken = ship.compartments[compartment].damage;
  const double share = share_of_damage(
      pending.damage_class, context.class_of(ship).compartments[compartment], taken, rules);
  taken += context.apply_damage(ship, compartment, attribution,
                                {.shell_id = pending.shell_id,
                                 .damage_class = pending.damage_class,
                                 .amount = damage * share});

  const bool passed_through = pending.damage_class == DamageClass::overpenetration;
  const double harm =
      damage * (passed_through ? rules.overpenetration_share : rules.direct_harm_share);
  if (!ship.sunk) harm_module(ship, compartment, harm, attribution, context);
}

void apply_pending(const PendingEffect& effect, const TickContext& context) {
  Ship& ship = context.state.ships[effect.ship_id - 1];
  const double harm_share = context.harm_share(effect.attacker_id, ship);
  if (ship.sunk || harm_share == 0) return;
  const Attribution attribution{effect.time_s, effect.shell_id, effect.attacker_id,
                                effect.torpedo_id};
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
  return std::pair(a.time_s, a.shell_id) < std::pair(b.time_s, b.shell_id);
};

}  // namespace

DamageClass damage_class_in(CompartmentKind kind) {
  const bool vital = kind == CompartmentKind::citadel || kind == CompartmentKind::magazine ||
                     kind == CompartmentKind::engine;
  return vital ? DamageClass::citadel : DamageClass::penetration;
}

void deal_damage(std::vector<PendingDamage>& pending_damage,
                 std::vector<PendingEffect>& pending_effects, const TickContext& context) {
  std::stable_sort(pending_damage.begin(), pending_damage.end(), is_earlier);
  std::stable_sort(pending_effects.begin(), pending_effects.end(), is_earlier);
  auto effect = pending_effects.begin();
  for (const PendingDamage& pending : pending_damage) {
    for (; effect != pending_effects.end() && is_earlier(*effect, pending); ++effect)
      apply_pending(*effect, context);
    apply_pending(pending, context);
  }
  for (; effect != pending_effects.end(); ++effect) apply_pending(*effect, context);
  pending_damage.clear();
  pending_effects.clear();
}

}  // namespace broadside
