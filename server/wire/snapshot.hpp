#pragma once

#include "proto/messages.hpp"
#include "server/battle/battle.hpp"

namespace broadside {

// Replaces `out` with the ships that a team sees, and with the helm and guns of its own alone. With
// no team, it has all of that for every ship. A message that is used again needs no new memory.
void write_snapshot(const Battle& battle, Team team, v1::Snapshot& out);

}  // namespace broadside
