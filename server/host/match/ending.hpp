#pragma once

#include <optional>
#include <span>
#include <string>

#include "proto/messages.hpp"
#include "server/base/match_state.hpp"
#include "server/battle/battle.hpp"
#include "server/host/settings.hpp"

namespace broadside {

// How the battle has ended by sinking or on time, if it has.
std::optional<Ending> judge(const MatchPlan& plan, const Match& match, std::span<const Seat> seats);

// The `match_ended` of a match that has run its last tick.
v1::Event to_wire(const Ending& ending, const Match& match);

std::string describe(const Ending& ending);

}  // namespace broadside
