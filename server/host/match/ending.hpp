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
std::optional<Ending> check_for_ending(const MatchPlan& plan, const Battle& battle,
                                       std::span<const Seat> seats);

// The `match_ended` of a match that has run its last tick.
v1::Event to_wire(const Ending& ending, const Battle& battle);

std::string describe(const Ending& ending);

}  // namespace broadside
