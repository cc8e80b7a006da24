#pragma once

#include "server/battle/catalog/catalog.hpp"
#include "server/battle/state.hpp"

namespace broadside {

bool is_in_action(const Turret& turret, const Ship& ship);

// The angle between a turret's guns and a point in the ship's frame, from 0 to half a turn.
double off_target_rad(const Turret& turret, double turn_rad, Vec3 target_in_ship_m);

// Whether a point in the ship's frame is within a turret's arc.
bool can_bear(const Turret& turret, Vec3 target_in_ship_m);

// Turns each working turret for one tick toward its battery's aim point, from the ship's current
// pose. A turret that cannot bear on it waits at the nearer end of its arc. The first `posed`
// turrets are left as they are.
void train_turrets(Ship& ship, const ShipClass& ship_class, const CoordinateFrame& frame,
                   double tick_s, std::size_t posed);

}  // namespace broadside
