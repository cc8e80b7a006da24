#pragma once

#include "server/battle/tick_context.hpp"

namespace broadside {

// Where a team's next ship begins: at the first of the team's spawns that is clear, or else in
// clear water as near to one as there is any. With no map, the teams face each other 10 km apart.
Pose find_spawn_pose(Team team, const ShipClass& ship_class, const TickContext& context);

}  // namespace broadside
