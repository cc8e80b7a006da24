#pragma once

#include "proto/messages.hpp"
#include "server/base/match_state.hpp"
#include "server/battle/battle.hpp"

// The messages about a battle's roster, its phases and its end.
namespace broadside {

v1::Phase to_wire(Phase phase);

v1::Event joined_event(ShipId ship_id, const RosterLine& line, const Battle& battle);

// Builds the `match_ended` event after the last tick.
v1::Event to_wire(const Ending& ending, const Battle& battle);

}  // namespace broadside
