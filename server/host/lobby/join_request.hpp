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

// A client's request to join, and what its rights make of it.
struct JoinRequest {
  ClientId client_id;
  std::shared_ptr<MatchChannel> link;
  const Credentials& credentials;
  std::shared_ptr<const ContentSet> welcomed_with;
  const v1::Join& message;

  bool is_player() const { return message.role() == v1::ROLE_PLAYER; }

  // What rules it out for every match.
  std::optional<v1::Refusal> refusal() const;

  // The match that it names, or 0.
  MatchId match_id() const;

  // What it would be in one match.
  std::variant<PendingJoin, v1::Refusal> pending_join_for(const MatchPlan& plan,
                                                          const ContentSet& content_set) const;
};

}  // namespace broadside
