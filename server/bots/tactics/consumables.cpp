#include "server/bots/tactics/consumables.hpp"

#include <algorithm>

#include "server/bots/tactics/stealth.hpp"
#include "server/bots/tactics/tactics.hpp"

namespace broadside::bots {
namespace {

constexpr double low_health_share = 0.4;

// A heal waits until it can restore this much of what it could, or less at low health.
constexpr double heal_use_share = 0.8;
constexpr double urgent_heal_use_share = 0.3;

// An unseen scout lays smoke to fire from once a target is within this share of its guns' range.
constexpr double smoke_firing_range_share = 0.7;

// An enemy that vanished is likely to be near that place for this long.
constexpr double vanished_min_s = 2;
constexpr double vanished_max_s = 30;
constexpr double sensor_range_share = 0.9;

bool wants_heal(const WorldView& world, const v1::ShipState& own, double amount) {
  const bool is_urgent = world.own.health < low_health_share;
  return own.healable() > amount * (is_urgent ? urgent_heal_use_share : heal_use_share);
}

// The last charge is kept for an escape. Nobody sees out of smoke, so firing from it needs a
// friend.
bool wants_smoke(const WorldView& world, std::uint32_t charges) {
  const ObservedShip* const nearest = nearest_enemy(world);
  if (!world.has_fog || nearest == nullptr || is_hidden_in_smoke(world)) return false;
  const double range_m = world.range_m(nearest->position_m);
  if (range_m < world.own.profile->smoke_firing_detection_m) return false;
  if (world.is_detected) {
    return worst_threat(world) != nullptr &&
           (is_stalking(world) || world.own.health < low_health_share);
  }
  return is_stalking(world) && charges > 1 && !world.friends.empty() &&
         range_m < smoke_firing_range_share * world.reach_m();
}

// The signs of an unseen enemy are its vanishing, its smoke, and its presence in a zone.
bool suspects_enemy_within(const WorldView& world, double range_m) {
  const auto has_vanished = [&](const auto& entry) {
    const double age_s = world.time_s - entry.second.time_s;
    return age_s > vanished_min_s && age_s < vanished_max_s &&
           world.range_m(entry.second.position_m) < range_m;
  };
  const auto is_enemy_smoke = [&](const KnownSmoke& puff) {
    return !puff.is_friendly && world.range_m(puff.center_m) < range_m;
  };
  const auto hides_enemy = [&](const auto& entry) {
    const KnownZone& zone = entry.second;
    const auto is_inside = [&](const ObservedShip& enemy) { return zone.holds(enemy.position_m); };
    return zone.has_enemy && world.range_m(zone.center_m) < range_m &&
           std::ranges::none_of(world.enemies, is_inside);
  };
  return world.has_fog && (std::ranges::any_of(world.last_sightings, has_vanished) ||
                           std::ranges::any_of(world.smoke, is_enemy_smoke) ||
                           std::ranges::any_of(world.zones, hides_enemy));
}

bool sees_torpedoes_within(const WorldView& world, double range_m) {
  return world.has_fog && std::ranges::any_of(world.torpedoes, [&](const auto& entry) {
           const KnownTorpedo& torpedo = entry.second;
           return !torpedo.is_friendly && world.range_m(torpedo.position_m(world.time_s)) < range_m;
         });
}

bool wants_speed(const WorldView& world, const v1::ShipState& own) {
  const auto is_open = [](const auto& entry) { return !entry.second.is_ours; };
  return own.throttle() == 1 &&
         (worst_threat(world) != nullptr || std::ranges::any_of(world.zones, is_open));
}

bool improves_guns(const v1::Modifiers& effect) {
  return (effect.has_reload_scale() && effect.reload_scale() < 1) ||
         (effect.has_dispersion_scale() && effect.dispersion_scale() < 1) ||
         effect.damage_scale() > 1 || effect.range_scale() > 1;
}

bool has_enemy_in_range(const WorldView& world) {
  const ObservedShip* const nearest = nearest_enemy(world);
  return nearest != nullptr && world.range_m(nearest->position_m) < world.reach_m();
}

}  // namespace

const v1::Consumable* choose_consumable(const WorldView& world, const v1::ShipClass& ship_class,
                                        const v1::ShipState& own, std::uint32_t tick) {
  const int count =
      std::min({ship_class.consumables_size(), own.charges_left_size(), own.ready_at_tick_size()});
  for (int index = 0; index < count; ++index) {
    if (own.charges_left(index) == 0 || tick < own.ready_at_tick(index)) continue;
    const v1::Consumable& consumable = ship_class.consumables(index);
    const v1::Modifiers& effect = consumable.modifiers();
    const double healing = std::min(1.0, effect.heal_share_per_s() * consumable.duration_s()) *
                           ship_class.hit_points();
    const bool conceals = effect.has_detection_scale() && effect.detection_scale() < 1;
    if ((healing > 0 && wants_heal(world, own, healing)) ||
        (effect.smoke_radius_m() > 0 && wants_smoke(world, own.charges_left(index))) ||
        suspects_enemy_within(world, sensor_range_share * effect.ship_sight_m()) ||
        sees_torpedoes_within(world, effect.torpedo_sight_m()) ||
        (effect.speed_scale() > 1 && wants_speed(world, own)) ||
        (improves_guns(effect) && has_enemy_in_range(world)) || (conceals && own.detected())) {
      return &consumable;
    }
  }
  return nullptr;
}

}  // namespace broadside::bots
