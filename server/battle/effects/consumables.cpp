#include "server/battle/effects/consumables.hpp"

#include "server/battle/effects/effects.hpp"

namespace broadside {
namespace {

bool only_heals(const Modifiers& modifiers) {
  return modifiers.heal_share_per_s > 0 &&
         modifiers == Modifiers{.heal_share_per_s = modifiers.heal_share_per_s};
}

}  // namespace

std::vector<ConsumableState> full_consumables(const ShipClass& ship_class) {
  std::vector<ConsumableState> states;
  states.reserve(ship_class.consumables.size());
  for (const Consumable& consumable : ship_class.consumables)
    states.push_back({consumable.charges});
  return states;
}

std::optional<Refusal> use_consumable(Ship& ship, std::string_view name,
                                      const TickContext& context) {
  const std::vector<Consumable>& consumables = context.class_of(ship).consumables;
  const auto index = index_named(consumables, name);
  if (!index) return Refusal::unknown_consumable;
  const Consumable& consumable = consumables[*index];
  ConsumableState& state = ship.consumables[*index];
  if (state.charges_left == 0) return Refusal::no_charges;
  if (context.state.tick < state.ready_at_tick) return Refusal::consumable_not_ready;
  if (only_heals(consumable.modifiers) && ship.healable == 0) return Refusal::nothing_to_heal;

  --state.charges_left;
  state.ready_at_tick = context.tick_after(consumable.duration_s + consumable.cooldown_s);
  put_effect(ship,
             {consumable.name, consumable.modifiers, context.tick_after(consumable.duration_s)},
             context);
  context.emit(ConsumableUsed{ship.id, consumable.name});
  return std::nullopt;
}

}  // namespace broadside
