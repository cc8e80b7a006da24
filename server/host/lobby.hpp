#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <variant>

#include "server/host/room.hpp"

namespace broadside {

// The running matches: it begins them, lets clients in, keeps them ticking, and drops them at their
// end. Any thread may call it.
class Lobby {
 public:
  // An ended match is freed, whoever is still connected.
  using Admission = std::variant<std::weak_ptr<Room>, v1::Refusal>;

  Lobby(HostSettings settings, std::shared_ptr<const Catalog> catalog, Environment environment);

  // The guest has its client, link and name; the request gives the rest.
  Admission join(Guest guest, Rights rights, const v1::Join& request);

  v1::MatchCreated create(ClientId creator, Rights rights, const v1::CreateMatch& request);
  v1::MatchList list(const v1::ListMatches& request) const;

  const v1::Content& content() const { return context_.content; }
  std::size_t match_count() const;

 private:
  struct Entry {
    std::shared_ptr<Room> room;
    ClientId creator = 0;
  };

  Admission join_any(const Guest& guest);
  Admission enter(const std::shared_ptr<Room>& room, const Guest& guest) const;
  bool can_fight(const Guest& guest, const MatchPlan& plan) const;
  std::size_t running_count(std::optional<ClientId> creator = {}) const;
  std::shared_ptr<Room> make_room(MatchPlan plan, bool has_own_seed);
  void begin(const Entry& entry);

  void schedule(Room& room);
  void keep_knocking(const std::weak_ptr<Room>& room);
  void drop(MatchId match_id);

  const HostSettings settings_;
  const Room::Context context_;

  mutable std::mutex mutex_;
  std::map<MatchId, Entry> rooms_;
  MatchId matches_begun_ = 0;
};

}  // namespace broadside
