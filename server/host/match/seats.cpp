#include "server/host/match/seats.hpp"

#include <algorithm>
#include <tuple>

#include "common/check.hpp"

namespace broadside {
namespace {

std::uint32_t seats_made(Team team, const std::vector<Seat>& seats) {
  return static_cast<std::uint32_t>(std::ranges::count(seats, team, &Seat::team));
}

Seat& make_seat(Team team, const MatchPlan& plan, std::vector<Seat>& seats) {
  const std::uint32_t ship_class = plan.ships[seats_made(team, seats) % plan.ships.size()];
  return seats.emplace_back(Seat{static_cast<SeatId>(seats.size() + 1), team, ship_class});
}

void spawn_ship(Seat& seat, RosterLine line, CommandBuffer& command_buffer) {
  seat.ship_id = no_ship;
  line.seat_id = seat.id;
  command_buffer.add_spawn(
      {.ship_class = seat.ship_class, .team = seat.team, .throttle = 1, .at_team_spawn = true},
      std::move(line));
}

// The bot that makes way is of the player's class if it can be, so that the team stays as strong as
// it was. It is afloat, unless the last one sank while the player was on the way in.
Seat& vacate_seat(const SeatRequest& request, const BattleState& battle, std::vector<Seat>& seats,
                  CommandBuffer& command_buffer) {
  const auto is_open = [&](const Seat& seat) {
    return seat.team == request.team && seat.owner == no_identity;
  };
  const auto is_afloat = [&](const Seat& seat) {
    return seat.ship_id != no_ship && !battle.ships[seat.ship_id - 1].sunk;
  };
  Seat& best = *std::ranges::max_element(seats, {}, [&](const Seat& seat) {
    return std::tuple(is_open(seat), is_afloat(seat), seat.ship_class == request.ship_class);
  });
  BROADSIDE_CHECK(is_open(best));
  if (is_afloat(best)) command_buffer.add(RemoveShip{best.ship_id});
  return best;
}

}  // namespace

Seat& seat_player(const SeatRequest& request, const MatchPlan& plan, const BattleState& battle,
                  std::vector<Seat>& seats, CommandBuffer& command_buffer) {
  const auto own = std::ranges::find(seats, request.player, &Seat::owner);
  if (own != seats.end()) return *own;

  Seat& seat = seats_made(request.team, seats) < seats_of(request.team, plan.seats)
                   ? make_seat(request.team, plan, seats)
                   : vacate_seat(request, battle, seats, command_buffer);
  seat.owner = request.player;
  seat.ship_class = request.ship_class.value_or(seat.ship_class);
  spawn_ship(seat, {.player_name = request.player_name, .player_id = request.player_id},
             command_buffer);
  return seat;
}

SeatCounts seats_lost(const std::vector<Seat>& seats, const BattleState& battle) {
  SeatCounts lost{};
  for (const Seat& seat : seats) {
    if (seat.owner == no_identity && battle.ships[seat.ship_id - 1].sunk) ++lost[seat.team - 1];
  }
  return lost;
}

void seat_bots(const MatchPlan& plan, std::vector<Seat>& seats, CommandBuffer& command_buffer) {
  while (seats.size() < plan.seats) {
    const Team team = seats_made(1, seats) <= seats_made(2, seats) ? 1 : 2;
    Seat& seat = make_seat(team, plan, seats);
    spawn_ship(seat, {.player_name = "Bot " + std::to_string(seat.id), .is_bot = true},
               command_buffer);
  }
}

}  // namespace broadside
