#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "proto/messages.hpp"
#include "server/base/encoded_event.hpp"

namespace broadside {

// Clients who are told the very same: one team, or else the spectators and directors.
struct Audience {
  Team team = no_team;

  bool sees_all() const { return team == no_team; }
  bool may_know(const EncodedEvent& encoded) const {
    return sees_all() ? !encoded.is_redacted : encoded.known_to.has(team);
  }
};

inline EncodedEvent make_encoded_event(const v1::Event& event, Teams known_to,
                                       bool is_redacted = false) {
  return {std::make_shared<const std::string>(event.SerializeAsString()), known_to, is_redacted};
}

// What an audience is told of these events. All that a client or a bot learns of a battle passes
// through here or through `write_snapshot`, the recap for a newcomer included.
inline std::vector<EventBytes> events_for(Audience audience,
                                          std::span<const EncodedEvent> encoded_events) {
  std::vector<EventBytes> events;
  for (const EncodedEvent& encoded : encoded_events) {
    if (audience.may_know(encoded)) events.push_back(encoded.bytes);
  }
  return events;
}

}  // namespace broadside
