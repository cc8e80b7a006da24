#pragma once

#include "proto/messages.hpp"
#include "server/battle/battle.hpp"

namespace broadside {

// Replaces `out` with the ships that `team` sees. Only its own ships include helm and gun state.
// With `no_team`, every ship is included in full. Reusing `out` avoids allocation.
void write_snapshot(const Battle& battle, Team team, v1::Snapshot& out);

}  // namespace broadside
