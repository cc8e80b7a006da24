#include "server/battle/effects/effects.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "server/battle/effects/modifier_fields.hpp"
#include "server/battle/vision/smoke.hpp"

namespace broadside {
namespace {

// Changes a ship's modifiers. A new reload scale also applies to the reloads that are under way.
void change_modifiers(Ship& ship, const TickContext& context, const auto& change) {
  const double old_scale = modifiers_of(ship).reload_scale;
  change();
  const double new_scale = modifiers_of(ship).reload_scale;
  if (new_scale == old_scale) return;
  for (TurretState& turret : ship.turrets) {
    if (turret.loaded_at_tick <= context.state.tick) continue;
    const double left_s = (turret.loaded_at_tick - context.state.tick) * context.tick_s();
    turret.loaded_at_tick = context.tick_after(left_s * new_scale / old_scale);
  }
}

// Healing comes in steps of about a second, as the damage of a fire does.
void heal_by_effects(Ship& ship, double share_per_s, const TickContext& context) {
  const auto step_ticks = static_cast<std::uint32_t>(std::lround(context.settings.tick_hz));
  if (!ship.hit_points || context.state.tick % step_ticks != 0) return;
  const double step_s = step_ticks / context.settings.tick_hz;
  const double amount =
      std::min(ship.healable, *context.class_of(ship).hit_points * share_per_s * step_s);
  if (amount <= 0) return;
  ship.healable -= amount;
  heal(ship, amount, context);
}

void lay_smoke_by_effects(Ship& ship, const Modifiers& modifiers, const TickContext& context) {
  if (modifiers.smoke_radius_m == 0 || context.state.tick < ship.next_puff_tick) return;
  ship.next_puff_tick = context.tick_after(context.rules().smoke_interval_s);
  lay_smoke({ship.pose.position_m, modifiers.smoke_radius_m, modifiers.smoke_life_s}, ship.team,
            context);
}

}  // namespace

Modifiers modifiers_of(const Ship& ship) {
  Modifiers total{ship.speed_scale,      ship.reload_scale, ship.range_scale,
                  ship.dispersion_scale, ship.damage_scale, ship.detection_scale};
  if (ship.effects.empty()) return total;
  for (const Effect& effect : ship.effects) combine(total, effect.modifiers);
  for (const ModifierField& field : modifier_fields()) {
    total.*field.value = std::clamp(total.*field.value, field.range.min, field.range.max);
  }
  return total;
}

std::vector<Effect> fitted_upgrades(const ShipClass& ship_class) {
  std::vector<Effect> effects;
  for (const Upgrade& upgrade : ship_class.upgrades) {
    if (upgrade.fitted) effects.push_back({upgrade.name, upgrade.modifiers});
  }
  return effects;
}

void put_effect(Ship& ship, Effect effect, const TickContext& context) {
  change_modifiers(ship, context, [&] {
    std::erase_if(ship.effects, [&](const Effect& old) { return old.name == effect.name; });
    ship.effects.push_back(std::move(effect));
  });
}

std::optional<Refusal> add_effect(Ship& ship, const AddEffect& order, const TickContext& context) {
  Effect effect{order.name, order.modifiers.value_or(Modifiers{})};
  if (!order.modifiers) {
    const std::vector<Upgrade>& upgrades = context.class_of(ship).upgrades;
    const auto upgrade = index_named(upgrades, order.name);
    if (!upgrade) return Refusal::unknown_effect;
    effect = {upgrades[*upgrade].name, upgrades[*upgrade].modifiers};
  }
  if (ship.effects.size() >= effects_max &&
      std::ranges::count(ship.effects, effect.name, &Effect::name) == 0) {
    return Refusal::too_many_effects;
  }
  if (order.duration_s > 0) effect.ends_tick = context.tick_after(order.duration_s);
  put_effect(ship, std::move(effect), context);
  return std::nullopt;
}

std::optional<Refusal> remove_effect(Ship& ship, const RemoveEffect& order,
                                     const TickContext& context) {
  const auto index = index_named(ship.effects, order.name);
  if (!index) return Refusal::unknown_effect;
  change_modifiers(ship, context, [&] { ship.effects.erase(ship.effects.begin() + *index); });
  return std::nullopt;
}

void tune(Ship& ship, const TuneShip& order, const TickContext& context) {
  ship.exposure.visibility = order.visibility.value_or(ship.exposure.visibility);
  change_modifiers(ship, context, [&] {
    ship.speed_scale = order.speed_scale.value_or(ship.speed_scale);
    ship.reload_scale = order.reload_scale.value_or(ship.reload_scale);
    ship.range_scale = order.range_scale.value_or(ship.range_scale);
    ship.dispersion_scale = order.dispersion_scale.value_or(ship.dispersion_scale);
    ship.damage_scale = order.damage_scale.value_or(ship.damage_scale);
    ship.detection_scale = order.detection_scale.value_or(ship.detection_scale);
  });
}

void heal(Ship& ship, double amount, const TickContext& context) {
  if (!ship.hit_points) return;
  const double full = context.class_of(ship).hit_points.value();
  const double healed = std::min(*ship.hit_points + amount, full);
  context.emit(ShipHealed{ship.id, healed - *ship.hit_points, healed});
  ship.hit_points = healed;
  ship.healable = std::min(ship.healable, full - healed);
}

void apply_effects(const TickContext& context) {
  for (Ship& ship : context.state.ships) {
    if (ship.sunk || ship.effects.empty()) continue;
    const Modifiers modifiers = modifiers_of(ship);
    heal_by_effects(ship, modifiers.heal_share_per_s, context);
    lay_smoke_by_effects(ship, modifiers, context);
  }
}

void remove_ended_effects(const TickContext& context) {
  for (Ship& ship : context.state.ships) {
    const auto has_ended = [&](const Effect& effect) {
      return ship.sunk || (effect.ends_tick && *effect.ends_tick <= context.state.tick);
    };
    if (std::ranges::none_of(ship.effects, has_ended)) continue;
    change_modifiers(ship, context, [&] { std::erase_if(ship.effects, has_ended); });
  }
}

}  // namespace broadside
