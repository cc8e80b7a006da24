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

void land(const Blow& blow, const Books& books) {
  Ship& ship = books.state.ships[blow.ship_id - 1];
  if (ship.sunk) return;
  const Occasion occasion{blow.time_s, blow.shell_id, blow.attacker_id};
  const Rules& rules = books.rules();
  double& taken = ship.compartments[blow.compartment].damage;
  const double share = share_of_damage(
      blow.damage_class, books.class_of(ship).compartments[blow.compartment], taken, rules);
  taken += books.deal(ship, blow.compartment, occasion,
                      {.shell_id = blow.shell_id,
                       .damage_class = blow.damage_class,
                       .amount = blow.shell_damage * share});

  const bool went_on = blow.damage_class == DamageClass::overpenetration;
  const double harm =
      blow.shell_damage * (went_on ? rules.overpenetration_share : rules.direct_harm_share);
  if (!ship.sunk) harm_module(ship, blow.compartment, harm, occasion, books);
}

void land(const Mishap& mishap, const Books& books) {
  Ship& ship = books.state.ships[mishap.ship_id - 1];
  if (ship.sunk) return;
  const Occasion occasion{mishap.time_s, mishap.shell_id, mishap.attacker_id};
  if (const auto* fragments = std::get_if<Mishap::Fragments>(&mishap.what)) {
    harm_module(ship, mishap.compartment, fragments->harm, occasion, books);
  } else if (const auto* hole = std::get_if<Mishap::Hole>(&mishap.what)) {
    open_hole(ship, mishap.compartment, *hole, occasion, books);
  } else {
    start_fire(ship, mishap.compartment, occasion, books);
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

void deal_damage(std::vector<Blow>& blows, std::vector<Mishap>& mishaps, const Books& books) {
  std::stable_sort(blows.begin(), blows.end(), is_earlier);
  std::stable_sort(mishaps.begin(), mishaps.end(), is_earlier);
  auto mishap = mishaps.begin();
  for (const Blow& blow : blows) {
    for (; mishap != mishaps.end() && is_earlier(*mishap, blow); ++mishap) land(*mishap, books);
    land(blow, books);
  }
  for (; mishap != mishaps.end(); ++mishap) land(*mishap, books);
  blows.clear();
  mishaps.clear();
}

}  // namespace broadside
