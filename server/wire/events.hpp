#pragma once

#include "proto/messages.hpp"
#include "server/battle/battle.hpp"

namespace broadside {

v1::ArmorKind to_wire(ArmorKind armor);

// Converts an event of this battle to the message that clients receive.
v1::Event to_wire(const Event& event, const Battle& battle);

// Builds the `shell_fired` of a shell that is still in flight, for a client that joins later.
v1::Event launch_to_wire(const Shell& shell, const Battle& battle);

// Builds a `shell_fired` for the rest of a shell's flight, for a team that did not see the launch.
v1::Event sighting_to_wire(const Shell& shell, const Battle& battle);

// The same two for a running torpedo, and the `smoke_seen` of a puff that is still there.
v1::Event launch_to_wire(const Torpedo& torpedo, const Battle& battle);
v1::Event sighting_to_wire(const Torpedo& torpedo, const Battle& battle);
v1::Event sighting_to_wire(const SmokePuff& puff, const Battle& battle);

}  // namespace broadside
