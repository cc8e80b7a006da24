#pragma once

#include "server/battle/state.hpp"

namespace broadside {

// Drops the removed ships that nothing refers to, so that a battle without end does not grow. What
// they count for in a verdict passes to one removed ship of their team.
void forget_removed_ships(BattleState& state);

}  // namespace broadside
