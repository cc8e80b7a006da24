#pragma once

#include <optional>

#include "server/battle/tick_context.hpp"

namespace broadside {

// Returns a ship's stake, with `left` scaled by the share of its hit points that it has left.
Stake current_stake(const Ship& ship, const TickContext& context);

// Returns the team with the larger share of its hit points left, if either has.
Team stronger_team(const TickContext& context);

// Returns an ending if a team has had ships and has none afloat. If neither has any, it is a draw.
std::optional<Ending> verdict_by_sinking(const TickContext& context);

}  // namespace broadside
