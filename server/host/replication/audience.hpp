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
  bool may_know(const Notice& notice) const {
    return sees_all() ? !notice.is_redacted : notice.known_to.has(team);
  }
};

inline Notice make_notice(const v1::Event& event, Teams known_to, bool is_redacted = false) {
  return {std::make_shared<const std::string>(event.SerializeAsString()), known_to, is_redacted};
}

// What an audience is told of these events. All that a client or a bot learns of a battle passes
// through here or through `write_snapshot`, the recap for a newcomer included.
inline std::vector<EncodedEvent> tell(Audience audience, std::span<const Notice> notices) {
  std::vector<EncodedEvent> events;
  for (const Notice& notice : notices) {
    if (audience.may_know(notice)) events.push_back(notice.bytes);
  }
  return events;
}

}  // namespace broadside
