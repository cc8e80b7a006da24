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
struct Application {
  ClientId client_id;
  std::shared_ptr<Tap> link;
  const Credentials& credentials;
  std::shared_ptr<const Stock> welcomed_with;
  const v1::Join& request;

  bool is_player() const { return request.role() == v1::ROLE_PLAYER; }

  // What rules it out for every match.
  std::optional<v1::Refusal> refusal() const;

  // The match that it names, or 0.
  MatchId match_id() const;

  // What it would be in one match.
  std::variant<Guest, v1::Refusal> guest_in(const MatchPlan& plan, const Stock& stock) const;
};

}  // namespace broadside
