#pragma once

#include <span>
#include <vector>

#include "proto/messages.hpp"
#include "server/base/encoded_event.hpp"

namespace broadside {

// Clients that receive identical events and snapshots: one team, or all spectators and directors.
struct Audience {
  Team team = no_team;

  bool sees_all() const { return team == no_team; }
  bool may_know(const EncodedEvent& encoded) const {
    return sees_all() ? !encoded.is_redacted : encoded.known_to.has(team);
  }
};

// Filters events for an audience. Everything that a client or bot learns of a battle, including a
// recap, passes through `may_know` or `write_snapshot`.
inline std::vector<EventBytes> events_for(Audience audience,
                                          std::span<const EncodedEvent> encoded_events) {
  std::vector<EventBytes> events;
  for (const EncodedEvent& encoded : encoded_events) {
    if (audience.may_know(encoded)) events.push_back(encoded.bytes);
  }
  return events;
}

}  // namespace broadside
