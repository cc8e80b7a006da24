#pragma once

#include "server/battle/tick_context.hpp"

namespace broadside {

// What the start of each tick does to a ship's damage: fires burn out and modules come back, and
// about once a second fire and water spread. In a ship that has sunk, they end.
void update_damage_effects(Ship& ship, const TickContext& context);

// Whether a Repair would do anything.
bool needs_repair(const Ship& ship);

// Carries out a Repair.
void repair(Ship& ship, const TickContext& context);

}  // namespace broadside
