#pragma once

#include "server/battle/tick_context.hpp"

namespace broadside {

// Whether a ship that has sunk is still on its way down in this tick, and so stops shells.
bool is_going_down(const Ship& ship, const TickContext& context);

// Moves such a ship for one tick. After the rules' `sinking_s`, all of it is under the sea.
void move_wreck(Ship& ship, const TickContext& context);

}  // namespace broadside
