#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/base/match_state.hpp"
#include "server/host/session/match_channel.hpp"

namespace broadside {

// A client that is joining a match, from its request until the match adds it.
struct PendingJoin {
  ClientId client_id = 0;
  std::shared_ptr<MatchChannel> link;
  Identity identity = no_identity;
  std::string name;
  std::string player_id;
  std::string extra_json;
  v1::Role role = v1::ROLE_SPECTATOR;
  Team team = no_team;  // A player's choice, if any. SeatTable::reserve sets the final one.
  std::optional<std::uint32_t> ship_class;  // If unset, a player gets the seat's class.
  std::optional<v1::Resume> resume;
  bool needs_content = false;  // Whether `joined` must carry the match's content.
  bool wants_compact = false;
};

}  // namespace broadside
