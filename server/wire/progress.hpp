#pragma once

#include "proto/messages.hpp"
#include "server/battle/battle.hpp"

// The messages about a battle's phases and its end.
namespace broadside {

v1::Phase to_wire(Phase phase);

// Builds the `match_ended` event after the last tick.
v1::Event to_wire(const Ending& ending, const Battle& battle);

}  // namespace broadside
