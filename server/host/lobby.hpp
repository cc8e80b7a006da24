#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <variant>

#include "server/host/room.hpp"

namespace broadside {

struct Membership {
  std::weak_ptr<Room> room;  // An ended match is freed, whoever is still connected.
  Ticket ticket;
};

// The running matches: it begins them, lets clients in, keeps them ticking, and drops them at their
// end. Any thread may call it.
class Lobby {
 public:
  Lobby(HostSettings settings, std::shared_ptr<const Catalog> catalog, Environment environment);

  std::variant<Membership, v1::Refusal> join(const Guest& guest, const v1::Join& request);

  std::size_t match_count() const;

 private:
  std::variant<Membership, v1::Refusal> join_named(const Guest& guest, const v1::Join& request);
  std::variant<Membership, v1::Refusal> join_any(const Guest& guest, v1::Role role);
  Membership begin_match(const Guest& first_player);
  void schedule(Room& room);
  void drop(MatchId match_id);

  const HostSettings settings_;
  const std::shared_ptr<const Catalog> catalog_;
  const Environment environment_;

  mutable std::mutex mutex_;
  std::map<MatchId, std::shared_ptr<Room>> rooms_;
  MatchId matches_begun_ = 0;
};

}  // namespace broadside
