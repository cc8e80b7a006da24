#pragma once

#include "server/battle/catalog.hpp"
#include "server/battle/state.hpp"

namespace broadside {

// The speed along the keel that a throttle setting comes to in the end.
double steady_speed_mps(const Handling& handling, double throttle);

// Moves a ship on by one tick: by its drift, or by throttle and rudder as far as its damage allows.
void move_ship(Ship& ship, const ShipClass& ship_class, const Rules& rules, double tick_s);

}  // namespace broadside
