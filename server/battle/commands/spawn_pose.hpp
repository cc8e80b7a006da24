#pragma once

#include "server/battle/tick_context.hpp"

namespace broadside {

// Returns the team's first clear spawn, or else the clear water nearest to one of its spawns. With
// no map, the teams face each other 10 km apart.
Pose find_spawn_pose(Team team, const ShipClass& ship_class, const TickContext& context);

}  // namespace broadside
