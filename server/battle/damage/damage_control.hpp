#pragma once

#include "server/battle/tick_context.hpp"

namespace broadside {

// Runs at the start of each tick. Fires burn out, disabled modules recover, and about once a second
// fire and water spread. In a sunk ship, fires and flooding end.
void update_damage_effects(Ship& ship, const TickContext& context);

// Whether a Repair would do anything.
bool needs_repair(const Ship& ship);

// Carries out a Repair.
void repair(Ship& ship, const TickContext& context);

}  // namespace broadside
