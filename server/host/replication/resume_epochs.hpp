#pragma once

#include "server/base/match_state.hpp"
#include "server/host/replication/audience.hpp"

namespace broadside {

// Starts the epoch in which this server process runs the match.
void begin_epoch(MatchState& state, std::uint64_t id);

// Returns whether every event that the client has received is still part of the match's history.
bool can_continue(const v1::Resume& resume, Audience audience, const MatchState& state);

}  // namespace broadside
