#include "server/host/match/inbox.hpp"

#include <algorithm>
#include <utility>

#include "server/host/match/seats.hpp"
#include "server/host/session/refusals.hpp"

namespace broadside {

Door::Door(const MatchPlan& plan, const HostLimits& limits, const RoomState& state,
           const Clock& clock)
    : plan_(plan), limits_(limits), clock_(clock), has_ended_(state.ending.has_value()) {
  for (const Seat& seat : state.seats) {
    if (seat.owner != no_identity) seat_player(seat.owner, seat.team);
  }
}

std::optional<v1::Refusal> Door::enter(Guest guest) {
  const std::scoped_lock lock(mutex_);
  if (shut_) return shut_;
  if (has_ended_ && !guest.resume) return v1::REFUSAL_NO_SUCH_MATCH;
  const auto known = visitors_.find(guest.client_id);
  if (known != visitors_.end() && known->second.joins == limits_.orders_per_tick) {
    return v1::REFUSAL_TOO_MANY_RESUMES;
  }
  const bool is_player = guest.role == v1::ROLE_PLAYER;
  if (const auto refusal = is_player ? choose_team(guest) : check_onlooker(guest)) return refusal;
  if (is_player && plan_.battle.fog_of_war) close_spectators(guest.identity);

  Visitor& visitor = visitors_[guest.client_id];
  visitor = {guest.link,        guest.identity, guest.role,   guest.team,
             visitor.joins + 1, visitor.orders, visitor.notes};
  const ClientId client_id = guest.client_id;
  post({client_id, visitor.link, std::move(guest)});
  return std::nullopt;
}

std::optional<v1::Refusal> Door::submit(ClientId client_id, v1::Order order) {
  const std::scoped_lock lock(mutex_);
  if (has_ended_) return refusal_without_match(order);
  if (shut_) return std::nullopt;  // The client sends it again to the server that goes on.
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
  if (has_ended_ || shut_) return v1::REFUSAL_NO_SUCH_MATCH;
  Visitor& visitor = visitors_.at(client_id);
  if (visitor.role == v1::ROLE_SPECTATOR) return v1::REFUSAL_NOT_ALLOWED;
  if (note.payload().size() > limits_.note_bytes) return v1::REFUSAL_OUT_OF_BOUNDS;
  const std::uint32_t one_each = visitor.role == v1::ROLE_DIRECTOR ? plan_.seats : 0;
  if (visitor.notes == limits_.orders_per_tick + one_each) return v1::REFUSAL_TOO_MANY_ORDERS;
  ++visitor.notes;
  post({client_id, visitor.link, std::move(note)});
  return std::nullopt;
}

void Door::leave(ClientId client_id, bool for_good) {
  const std::scoped_lock lock(mutex_);
  if (has_ended_ || shut_) return;
  Visitor& visitor = visitors_.at(client_id);
  if (for_good && visitor.role == v1::ROLE_PLAYER)
    seated_[visitor.identity].has_left_for_good = true;
  post({client_id, std::exchange(visitor.link, nullptr), Letter::Departure{}});
}

bool Door::has_ended() const {
  const std::scoped_lock lock(mutex_);
  return has_ended_;
}

Door::Offer Door::offer_to(Identity player) const {
  const std::scoped_lock lock(mutex_);
  if (has_ended_) return Offer::nothing;
  if (const auto own = seated_.find(player); own != seated_.end()) {
    return own->second.has_left_for_good ? Offer::nothing : Offer::own_seat;
  }
  return free_seats(1) + free_seats(2) > 0 ? Offer::free_seat : Offer::nothing;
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
  std::erase_if(visitors_, [&](const auto& entry) { return has_ended_ || !entry.second.link; });
  for (auto& [client_id, visitor] : visitors_) {
    visitor.joins = visitor.orders = visitor.notes = 0;
  }
  return std::exchange(mail_, {});
}

void Door::write_off(SeatCounts lost) {
  const std::scoped_lock lock(mutex_);
  lost_ = lost;
}

void Door::end() {
  const std::scoped_lock lock(mutex_);
  has_ended_ = true;
  visitors_.clear();
}

Mail Door::shut(v1::Refusal refusal) {
  const std::scoped_lock lock(mutex_);
  shut_ = refusal;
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
std::optional<v1::Refusal> Door::choose_team(Guest& player) {
  if (const auto own = seated_.find(player.identity); own != seated_.end()) {
    Holder& holder = own->second;
    if (player.team != no_team && player.team != holder.team) return v1::REFUSAL_NOT_ALLOWED;
    if (!holder.returns.allows(clock_.now(), limits_.resumes_per_minute, 60)) {
      return v1::REFUSAL_TOO_MANY_RESUMES;
    }
    player.team = holder.team;
    holder.has_left_for_good = false;
    return std::nullopt;
  }
  if (player.resume) return v1::REFUSAL_NO_SHIP;
  if (player.team == no_team) {
    const auto burden = [&](Team team) {
      return std::pair(free_seats(team) == 0, players_in(team));
    };
    player.team = burden(1) <= burden(2) ? 1 : 2;
  }
  if (free_seats(player.team) == 0) return v1::REFUSAL_MATCH_FULL;
  seat_player(player.identity, player.team);
  return std::nullopt;
}

void Door::seat_player(Identity player, Team team) {
  seated_[player] = {team};
  ++taken_[team - 1];
}

std::optional<v1::Refusal> Door::check_onlooker(const Guest& guest) const {
  const bool is_spectator = guest.role == v1::ROLE_SPECTATOR;
  const bool would_scout = plan_.battle.fog_of_war && seated_.contains(guest.identity);
  if (is_spectator && would_scout) return v1::REFUSAL_NOT_ALLOWED;
  const auto others = std::ranges::count_if(visitors_, [&](const auto& entry) {
    const bool makes_way =
        is_spectator ? entry.first == guest.client_id : entry.second.identity == guest.identity;
    return !makes_way && entry.second.role == guest.role;
  });
  if (others >= (is_spectator ? limits_.spectators_per_match : limits_.directors_per_match)) {
    return v1::REFUSAL_MATCH_FULL;
  }
  return std::nullopt;
}

// A player who went on watching through another connection would see the enemy.
void Door::close_spectators(Identity player) const {
  for (const auto& [client_id, visitor] : visitors_) {
    if (visitor.link && visitor.role == v1::ROLE_SPECTATOR && visitor.identity == player) {
      visitor.link->dismiss(v1::CLOSE_REASON_REPLACED,
                            "this client has taken a seat, so it may no longer watch both teams");
    }
  }
}

std::uint32_t Door::free_seats(Team team) const {
  const std::uint32_t untaken = seats_of(team, plan_.seats) - taken_[team - 1];
  return untaken - std::min(untaken, lost_[team - 1]);
}

std::uint32_t Door::players_in(Team team) const {
  return static_cast<std::uint32_t>(std::ranges::count_if(visitors_, [&](const auto& entry) {
    return entry.second.link && entry.second.team == team;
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
