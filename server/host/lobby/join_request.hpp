#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "server/host/config_snapshot.hpp"
#include "server/host/match/inbox.hpp"
#include "server/host/session/identity.hpp"

namespace broadside {

// Whether a client with these rights may be a spectator of this running match.
bool may_spectate(const Rights& rights, const MatchPlan& plan);

// A client's `join` message, together with its credentials.
struct JoinRequest {
  ClientId client_id;
  std::shared_ptr<MatchChannel> link;
  const Credentials& credentials;
  std::shared_ptr<const ContentSet> welcome_content;
  const v1::Join& message;
  bool wants_compact;
  bool omits_content;

  bool is_player() const { return message.role() == v1::ROLE_PLAYER; }

  // Returns the refusal if the request is invalid for every match.
  std::optional<v1::Refusal> refusal() const;

  // Returns the match that the token or the message names, or 0.
  MatchId match_id() const;

  // Checks the request against one match, and resolves its team and ship class.
  std::variant<PendingJoin, v1::Refusal> pending_join_for(const MatchPlan& plan,
                                                          const ContentSet& content_set) const;
};

}  // namespace broadside
