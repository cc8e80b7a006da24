#include "server/host/door.hpp"

#include <algorithm>
#include <utility>

#include "server/host/replies.hpp"
#include "server/host/seating.hpp"

namespace broadside {

std::optional<v1::Refusal> Door::enter(Guest guest) {
  const std::scoped_lock lock(mutex_);
  if (closed_) return v1::REFUSAL_NO_SUCH_MATCH;
  const auto known = visitors_.find(guest.client_id);
  if (known != visitors_.end() && known->second.has_arrived) return v1::REFUSAL_ALREADY_JOINED;
  const bool is_player = guest.role == v1::ROLE_PLAYER;
  if (const auto refusal = is_player ? choose_team(guest) : check_onlooker(guest)) return refusal;

  if (is_player) seated_[guest.client_id] = guest.team;
  Visitor& visitor = visitors_[guest.client_id];
  visitor.link = guest.link;
  visitor.role = guest.role;
  visitor.has_arrived = true;
  const ClientId client_id = guest.client_id;
  post({client_id, visitor.link, std::move(guest)});
  return std::nullopt;
}

std::optional<v1::Refusal> Door::submit(ClientId client_id, v1::Order order) {
  const std::scoped_lock lock(mutex_);
  if (closed_) return refusal_without_match(order);
  Visitor& visitor = visitors_.at(client_id);
  if (order.has_direct() != (visitor.role == v1::ROLE_DIRECTOR)) return v1::REFUSAL_NOT_ALLOWED;
  if (visitor.role == v1::ROLE_SPECTATOR) return v1::REFUSAL_NO_SHIP;
  if (order.direct().step_ticks() > limits_.step_ticks) return v1::REFUSAL_OUT_OF_BOUNDS;
  if (visitor.orders == limits_.orders_per_tick) return v1::REFUSAL_TOO_MANY_ORDERS;
  ++visitor.orders;
  post({client_id, visitor.link, std::move(order)});
  return std::nullopt;
}

std::optional<v1::Refusal> Door::submit(ClientId client_id, v1::Note note) {
  const std::scoped_lock lock(mutex_);
  if (closed_) return v1::REFUSAL_NO_SUCH_MATCH;
  Visitor& visitor = visitors_.at(client_id);
  if (visitor.role == v1::ROLE_SPECTATOR) return v1::REFUSAL_NOT_ALLOWED;
  if (note.payload().size() > limits_.note_bytes) return v1::REFUSAL_OUT_OF_BOUNDS;
  if (visitor.notes == limits_.orders_per_tick) return v1::REFUSAL_TOO_MANY_ORDERS;
  ++visitor.notes;
  post({client_id, visitor.link, std::move(note)});
  return std::nullopt;
}

void Door::leave(ClientId client_id) {
  const std::scoped_lock lock(mutex_);
  if (closed_) return;
  post({client_id, std::exchange(visitors_.at(client_id).link, nullptr), Letter::Departure{}});
}

bool Door::is_closed() const {
  const std::scoped_lock lock(mutex_);
  return closed_;
}

bool Door::has_seated(ClientId client_id) const {
  const std::scoped_lock lock(mutex_);
  return seated_.contains(client_id);
}

void Door::write_attendance(v1::MatchInfo& info) const {
  const std::scoped_lock lock(mutex_);
  for (Team team = 1; team <= team_count; ++team) {
    info.add_free_seats(free_seats(team));
    info.set_players(info.players() + players_in(team));
  }
}

Mail Door::collect() {
  const std::scoped_lock lock(mutex_);
  if (mail_.empty()) return {};
  std::erase_if(visitors_, [](const auto& entry) { return !entry.second.link; });
  for (auto& [client_id, visitor] : visitors_) visitor = {std::move(visitor.link), visitor.role};
  return std::exchange(mail_, {});
}

void Door::write_off(SeatCounts lost) {
  const std::scoped_lock lock(mutex_);
  lost_ = lost;
}

Mail Door::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  return std::exchange(mail_, {});
}

void Door::wait(std::function<void()> wake) {
  const std::scoped_lock lock(mutex_);
  wake_ = std::move(wake);
  if (!mail_.empty()) wake_up();
}

void Door::knock() {
  const std::scoped_lock lock(mutex_);
  wake_up();
}

// A player who comes back has its own seat again, and never one in the other team.
std::optional<v1::Refusal> Door::choose_team(Guest& player) const {
  if (const auto own = seated_.find(player.client_id); own != seated_.end()) {
    if (player.team != no_team && player.team != own->second) return v1::REFUSAL_NOT_ALLOWED;
    player.team = own->second;
    return std::nullopt;
  }
  if (player.team == no_team) {
    const auto burden = [&](Team team) {
      return std::pair(free_seats(team) == 0, players_in(team));
    };
    player.team = burden(1) <= burden(2) ? 1 : 2;
  }
  if (free_seats(player.team) == 0) return v1::REFUSAL_MATCH_FULL;
  return std::nullopt;
}

std::optional<v1::Refusal> Door::check_onlooker(const Guest& guest) const {
  const bool is_spectator = guest.role == v1::ROLE_SPECTATOR;
  const bool would_scout = plan_.battle.fog_of_war && seated_.contains(guest.client_id);
  if (is_spectator && (!plan_.allows_spectators || would_scout)) return v1::REFUSAL_NOT_ALLOWED;
  const auto others = std::ranges::count_if(visitors_, [&](const auto& entry) {
    return entry.first != guest.client_id && entry.second.role == guest.role;
  });
  if (others >= (is_spectator ? limits_.spectators_per_match : limits_.directors_per_match)) {
    return v1::REFUSAL_MATCH_FULL;
  }
  return std::nullopt;
}

std::uint32_t Door::free_seats(Team team) const {
  const auto taken =
      std::ranges::count_if(seated_, [&](const auto& entry) { return entry.second == team; });
  const std::uint32_t untaken = seats_of(team, plan_.seats) - static_cast<std::uint32_t>(taken);
  return untaken - std::min(untaken, lost_[team - 1]);
}

std::uint32_t Door::players_in(Team team) const {
  return static_cast<std::uint32_t>(std::ranges::count_if(seated_, [&](const auto& entry) {
    const auto visitor = visitors_.find(entry.first);
    return entry.second == team && visitor != visitors_.end() && visitor->second.link &&
           visitor->second.role == v1::ROLE_PLAYER;
  }));
}

void Door::post(Letter letter) {
  mail_.push_back(std::move(letter));
  wake_up();
}

void Door::wake_up() {
  if (wake_) std::exchange(wake_, nullptr)();
}

}  // namespace broadside
