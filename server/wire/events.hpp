#pragma once

#include "proto/messages.hpp"
#include "server/battle/battle.hpp"

namespace broadside {

// An event of this match as clients are told it.
v1::Event to_wire(const Event& event, const Battle& battle);

// The `shell_fired` of a shell that is still in flight, for a client that was not there.
v1::Event launch_to_wire(const Shell& shell, const Battle& battle);

// The same for a team that has seen the shell but not its launch: the rest of its flight from now.
v1::Event sighting_to_wire(const Shell& shell, const Battle& battle);

}  // namespace broadside
