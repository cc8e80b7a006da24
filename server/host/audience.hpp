#pragma once

#include <cstdint>
#include <span>

#include "proto/messages.hpp"
#include "server/battle/match.hpp"
#include "server/host/seat.hpp"

namespace broadside {

// Clients who are told the very same: one team, or the spectators.
struct Audience {
  std::uint32_t team = no_team;

  bool is_spectators() const { return team == no_team; }
};

struct Telling {
  google::protobuf::RepeatedPtrField<v1::Event> events;
  v1::Snapshot snapshot;
};

// What an audience is told of a match as it stands, and of these events. All that a client learns
// of a match passes through here, the recap for a newcomer included.
Telling tell(Audience audience, const Match& match, std::span<const v1::Event> events);

}  // namespace broadside
