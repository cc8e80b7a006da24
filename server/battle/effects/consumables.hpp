#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "server/battle/tick_context.hpp"

namespace broadside {

// The consumables of a new ship: each is ready, with all of its charges.
std::vector<ConsumableState> full_consumables(const ShipClass& ship_class);

// Spends a charge and starts the consumable's effect, or returns the reason for refusing.
std::optional<Refusal> use_consumable(Ship& ship, std::string_view name,
                                      const TickContext& context);

}  // namespace broadside
