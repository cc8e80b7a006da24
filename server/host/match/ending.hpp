#pragma once

#include <optional>
#include <span>
#include <string>

#include "proto/messages.hpp"
#include "server/base/match_state.hpp"
#include "server/battle/battle.hpp"
#include "server/host/settings.hpp"

namespace broadside {

// Returns the ending if a team has been sunk or time is up.
std::optional<Ending> check_for_ending(const MatchPlan& plan, const Battle& battle,
                                       std::span<const Seat> seats);

// Builds the `match_ended` event after the last tick.
v1::Event to_wire(const Ending& ending, const Battle& battle);

std::string describe(const Ending& ending);

}  // namespace broadside
