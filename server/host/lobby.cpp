#include "server/host/lobby.hpp"

namespace broadside {

Lobby::Lobby(HostSettings settings, std::shared_ptr<const Catalog> catalog, Environment environment)
    : settings_(std::move(settings)), catalog_(std::move(catalog)), environment_(environment) {}

std::variant<Membership, v1::Refusal> Lobby::join(const Guest& guest, const v1::Join& request) {
  const std::scoped_lock lock(mutex_);
  return request.match_id() != 0 ? join_named(guest, request) : join_any(guest, request.role());
}

std::size_t Lobby::match_count() const {
  const std::scoped_lock lock(mutex_);
  return rooms_.size();
}

std::variant<Membership, v1::Refusal> Lobby::join_named(const Guest& guest,
                                                        const v1::Join& request) {
  const auto found = rooms_.find(request.match_id());
  if (found == rooms_.end()) return v1::REFUSAL_NO_SUCH_MATCH;
  const std::shared_ptr<Room>& room = found->second;
  if (const auto ticket = room->door().enter(guest, request.role())) {
    return Membership{room, *ticket};
  }
  return room->door().is_closed() ? v1::REFUSAL_NO_SUCH_MATCH : v1::REFUSAL_MATCH_FULL;
}

std::variant<Membership, v1::Refusal> Lobby::join_any(const Guest& guest, v1::Role role) {
  // A match whose players have heard of its end no longer counts, though it may be here still.
  std::size_t running = 0;
  for (const auto& [match_id, room] : rooms_) {
    if (const auto ticket = room->door().enter(guest, role)) return Membership{room, *ticket};
    if (!room->door().is_closed()) ++running;
  }
  if (role != v1::ROLE_PLAYER) {
    return running == 0 ? v1::REFUSAL_NO_SUCH_MATCH : v1::REFUSAL_MATCH_FULL;
  }
  if (running >= settings_.limits.matches) return v1::REFUSAL_SERVER_FULL;
  return begin_match(guest);
}

Membership Lobby::begin_match(const Guest& first_player) {
  const auto room = std::make_shared<Room>(++matches_begun_, settings_, catalog_, environment_);
  const Ticket ticket = room->door().enter(first_player, v1::ROLE_PLAYER).value();
  rooms_.emplace(room->id(), room);
  environment_.log.write(LogLevel::info, {room->id()}, "began");
  schedule(*room);
  return {room, ticket};
}

// A match has one task at a time, and only that task makes the next. That alone gives it one owner.
void Lobby::schedule(Room& room) {
  environment_.executor.run_at(room.next_tick_due(), [this, &room] {
    if (room.tick()) {
      schedule(room);
    } else {
      drop(room.id());
    }
  });
}

void Lobby::drop(MatchId match_id) {
  std::unique_lock lock(mutex_);
  const auto ended = rooms_.extract(match_id);
  lock.unlock();  // Joins need not wait while the match is freed.
}

}  // namespace broadside
