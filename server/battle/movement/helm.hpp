#pragma once

#include "server/battle/tick_context.hpp"

namespace broadside {

// The speed along the keel that a throttle setting comes to in the end.
double steady_speed_mps(const Handling& handling, double throttle);

// Moves a ship on by one tick, as if nothing were in its way: by its drift, or by throttle and
// rudder as far as its damage and the border allow.
void move_ship(Ship& ship, const TickContext& context);

}  // namespace broadside
