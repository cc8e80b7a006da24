#pragma once

#include "server/base/match_state.hpp"
#include "server/host/replication/audience.hpp"

namespace broadside {

// Adds a server's own stretch to a match's epochs.
void begin_epoch(MatchState& state, std::uint64_t id);

// Whether all that a client has had of a match is still its history.
bool can_continue(const v1::Resume& resume, Audience audience, const MatchState& state);

}  // namespace broadside
