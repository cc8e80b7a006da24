#include "server/host/match/seat_table.hpp"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "common/check.hpp"

namespace broadside {
namespace {

// Returns the team with the lowest cost. A tie goes to the lowest number.
Team cheapest_team(const auto& cost) {
  Team best = 1;
  for (Team team = 2; team <= team_count; ++team) {
    if (cost(team) < cost(best)) best = team;
  }
  return best;
}

void spawn_ship(Seat& seat, RosterLine line, bool is_late, CommandBuffer& command_buffer) {
  line.seat_id = seat.id;
  command_buffer.add_spawn({.ship_class = seat.ship_class,
                            .team = seat.team,
                            .throttle = 1,
                            .at_team_spawn = true,
                            .replaces_id = std::exchange(seat.ship_id, no_ship),
                            .is_late = is_late},
                           std::move(line));
}

void spawn_bot(Seat& seat, CommandBuffer& command_buffer) {
  spawn_ship(seat, {.player_name = "Bot " + std::to_string(seat.id), .is_bot = true}, false,
             command_buffer);
}

}  // namespace

std::variant<std::uint32_t, v1::Refusal> playable_class(std::string_view name, const Rules& rules,
                                                        const Catalog& catalog) {
  const std::optional<std::uint32_t> index = index_named(catalog.ship_classes, name);
  if (!index || catalog.ship_classes[*index].batteries.empty())
    return v1::REFUSAL_UNKNOWN_SHIP_CLASS;
  if (unusable_shell(catalog.ship_classes[*index], rules, catalog) != nullptr)
    return v1::REFUSAL_UNKNOWN_RULES;
  return *index;
}

SeatTable::SeatTable(const MatchPlan& plan, const HostLimits& limits, std::vector<Seat>& seats)
    : plan_(plan), resumes_per_minute_(limits.resumes_per_minute), seats_(seats) {
  for (const Seat& seat : seats) {
    if (seat.owner != no_identity) add_owner(seat.owner, seat.team);
  }
}

SeatTable::Offer SeatTable::offer_to(Identity player) const {
  const std::scoped_lock lock(mutex_);
  if (const auto owner = owners_.find(player); owner != owners_.end()) {
    return owner->second.has_left ? Offer::nothing : Offer::own_seat;
  }
  for (Team team = 1; team <= team_count; ++team) {
    if (window_ == JoinWindow::open && free_in(team) > 0) return Offer::free_seat;
  }
  return Offer::nothing;
}

bool SeatTable::is_owner(Identity player) const {
  const std::scoped_lock lock(mutex_);
  return owners_.contains(player);
}

SeatCounts SeatTable::free_seats() const {
  const std::scoped_lock lock(mutex_);
  SeatCounts counts{};
  for (Team team = 1; team <= team_count; ++team) counts[team - 1] = free_in(team);
  return counts;
}

void SeatTable::mark_left(Identity player) {
  const std::scoped_lock lock(mutex_);
  if (const auto owner = owners_.find(player); owner != owners_.end())
    owner->second.has_left = true;
}

std::optional<v1::Refusal> SeatTable::reserve(PendingJoin& player, const SeatCounts& connected,
                                              Instant now) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = owners_.find(player.identity); known != owners_.end()) {
    Owner& owner = known->second;
    if (player.team != no_team && player.team != owner.team) return v1::REFUSAL_NOT_ALLOWED;
    if (!owner.resume_rate.allows(now, resumes_per_minute_, 60)) {
      return v1::REFUSAL_TOO_MANY_RESUMES;
    }
    player.team = owner.team;
    owner.has_left = false;
    ++owner.pending_joins;
    return std::nullopt;
  }
  if (player.resume) return v1::REFUSAL_NO_SHIP;
  if (player.team == no_team) {
    player.team = cheapest_team(
        [&](Team team) { return std::pair(free_in(team) == 0, connected[team - 1]); });
  }
  if (free_in(player.team) == 0) return v1::REFUSAL_MATCH_FULL;
  add_owner(player.identity, player.team);
  ++owners_.at(player.identity).pending_joins;
  return std::nullopt;
}

const Seat* SeatTable::find(Identity player) const {
  const auto seat = std::ranges::find(seats_, player, &Seat::owner);
  return seat != seats_.end() ? &*seat : nullptr;
}

const Seat& SeatTable::seat_player(const PendingJoin& player, const BattleState& battle,
                                   CommandBuffer& command_buffer) {
  const std::scoped_lock lock(mutex_);
  --owners_.at(player.identity).pending_joins;
  if (const Seat* const own = find(player.identity)) return *own;
  Seat& seat = choose_seat(player, battle);
  seat.owner = player.identity;
  seat.extra_json = player.extra_json;
  seat.ship_class = player.ship_class.value_or(seat.ship_class);
  spawn_ship(seat, {.player_name = player.name, .player_id = player.player_id},
             window_ != JoinWindow::open, command_buffer);
  return seat;
}

void SeatTable::seat_bots(CommandBuffer& command_buffer) {
  while (seats_.size() < plan_.seats) {
    spawn_bot(create_seat(cheapest_team([this](Team team) { return created_in(team); })),
              command_buffer);
  }
}

bool SeatTable::has_left(Identity player) const {
  const std::scoped_lock lock(mutex_);
  return owners_.at(player).has_left;
}

// Two ships are reserved for each seat: one for a bot, and one for the player who replaces it.
bool SeatTable::has_room_for_ship(const BattleState& battle,
                                  const CommandBuffer& command_buffer) const {
  const std::size_t reserved = std::size_t{2} * plan_.seats;
  return battle.ships.size() + command_buffer.pending_spawns().size() + reserved <
         plan_.battle.ships_max;
}

std::optional<v1::Refusal> SeatTable::reopen(SeatId id, const BattleState& battle,
                                             CommandBuffer& command_buffer) {
  if (command_buffer.has_spawn_for(id)) return v1::REFUSAL_SEAT_IN_USE;
  if (!has_room_for_ship(battle, command_buffer)) return v1::REFUSAL_TOO_MANY_SHIPS;
  Seat& seat = at(id);
  const std::scoped_lock lock(mutex_);
  if (seat.owner != no_identity) {
    if (owners_.at(seat.owner).pending_joins > 0) return v1::REFUSAL_SEAT_IN_USE;
    owners_.erase(seat.owner);
    --owned_[seat.team - 1];
  }
  seat = {seat.id, seat.team, seat.ship_class, seat.ship_id};
  if (plan_.bots) {
    spawn_bot(seat, command_buffer);
  } else if (battle.progress.is_before_start()) {
    command_buffer.add(RemoveShip{seat.ship_id});
  }
  return std::nullopt;
}

void SeatTable::set_join_window(JoinWindow window) {
  const std::scoped_lock lock(mutex_);
  window_ = window;
}

void SeatTable::count_lost_seats(const BattleState& battle) {
  const std::scoped_lock lock(mutex_);
  lost_ = {};
  for (const Seat& seat : seats_) {
    if (seat.owner != no_identity || seat.ship_id == no_ship) continue;
    if (battle.ships[seat.ship_id - 1].sunk) ++lost_[seat.team - 1];
  }
}

void SeatTable::add_owner(Identity player, Team team) {
  owners_[player] = {team};
  ++owned_[team - 1];
}

std::uint32_t SeatTable::free_in(Team team) const {
  if (window_ == JoinWindow::closed) return 0;
  const std::uint32_t unowned = capacity_of(team) - owned_[team - 1];
  return unowned - std::min(unowned, lost_[team - 1]);
}

// With an odd number of seats, the first team has one more.
std::uint32_t SeatTable::capacity_of(Team team) const {
  return (plan_.seats + team_count - team) / team_count;
}

std::uint32_t SeatTable::created_in(Team team) const {
  return static_cast<std::uint32_t>(std::ranges::count(seats_, team, &Seat::team));
}

Seat& SeatTable::create_seat(Team team) {
  const std::uint32_t ship_class = plan_.ships[created_in(team) % plan_.ships.size()];
  return seats_.emplace_back(Seat{static_cast<SeatId>(seats_.size() + 1), team, ship_class});
}

// A reopened seat comes before a new one. Of the bots, one of the player's class is replaced if
// possible, so that the team's strength is unchanged. That bot is afloat, unless the last one sank
// after the player's reservation.
Seat& SeatTable::choose_seat(const PendingJoin& player, const BattleState& battle) {
  const auto is_open = [&](const Seat& seat) {
    return seat.team == player.team && seat.owner == no_identity;
  };
  const auto is_afloat = [&](const Seat& seat) {
    return seat.ship_id == no_ship || !battle.ships[seat.ship_id - 1].sunk;
  };
  if (std::ranges::none_of(seats_, is_open)) {
    BROADSIDE_CHECK(created_in(player.team) < capacity_of(player.team));
    return create_seat(player.team);
  }
  return *std::ranges::max_element(seats_, {}, [&](const Seat& seat) {
    return std::tuple(is_open(seat), is_afloat(seat), seat.ship_class == player.ship_class);
  });
}

}  // namespace broadside
