#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "proto/messages.hpp"
#include "server/battle/match.hpp"
#include "server/wire/event_frames.hpp"

namespace broadside {

// Clients who are told the very same: one team, or else the spectators and directors.
struct Audience {
  Team team = no_team;

  bool sees_all() const { return team == no_team; }
  bool may_know(const Notice& notice) const { return sees_all() || notice.known_to.has(team); }
};

inline Notice make_notice(const v1::Event& event, Teams known_to = Teams::all()) {
  return {std::make_shared<const std::string>(event.SerializeAsString()), known_to};
}

struct Telling {
  std::vector<EncodedEvent> events;
  v1::Snapshot snapshot;
};

// What an audience is told of a match as it stands, and of these events. All that a client or a bot
// learns of a battle passes through here, the recap for a newcomer included.
Telling tell(Audience audience, const Match& match, std::span<const Notice> notices);

}  // namespace broadside
