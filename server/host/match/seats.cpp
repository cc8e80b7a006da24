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

void launch_ship(Seat& seat, RosterLine line, Agenda& agenda) {
  seat.ship_id = no_ship;
  line.seat_id = seat.id;
  agenda.enlist(
      {.ship_class = seat.ship_class, .team = seat.team, .throttle = 1, .at_team_spawn = true},
      std::move(line));
}

// The bot that makes way is of the player's class if it can be, so that the team stays as strong as
// it was. It is afloat, unless the last one sank while the player was on the way in.
Seat& vacate_seat(const Claim& claim, const MatchState& battle, std::vector<Seat>& seats,
                  Agenda& agenda) {
  const auto is_open = [&](const Seat& seat) {
    return seat.team == claim.team && seat.owner == no_identity;
  };
  const auto is_afloat = [&](const Seat& seat) {
    return seat.ship_id != no_ship && !battle.ships[seat.ship_id - 1].sunk;
  };
  Seat& best = *std::ranges::max_element(seats, {}, [&](const Seat& seat) {
    return std::tuple(is_open(seat), is_afloat(seat), seat.ship_class == claim.ship_class);
  });
  BROADSIDE_CHECK(is_open(best));
  if (is_afloat(best)) agenda.add(RemoveShip{best.ship_id});
  return best;
}

}  // namespace

Seat& seat_player(const Claim& claim, const MatchPlan& plan, const MatchState& battle,
                  std::vector<Seat>& seats, Agenda& agenda) {
  const auto own = std::ranges::find(seats, claim.player, &Seat::owner);
  if (own != seats.end()) return *own;

  Seat& seat = seats_made(claim.team, seats) < seats_of(claim.team, plan.seats)
                   ? make_seat(claim.team, plan, seats)
                   : vacate_seat(claim, battle, seats, agenda);
  seat.owner = claim.player;
  seat.ship_class = claim.ship_class.value_or(seat.ship_class);
  launch_ship(seat, {.player_name = claim.player_name, .player_id = claim.player_id}, agenda);
  return seat;
}

SeatCounts seats_lost(const std::vector<Seat>& seats, const MatchState& battle) {
  SeatCounts lost{};
  for (const Seat& seat : seats) {
    if (seat.owner == no_identity && battle.ships[seat.ship_id - 1].sunk) ++lost[seat.team - 1];
  }
  return lost;
}

void seat_bots(const MatchPlan& plan, std::vector<Seat>& seats, Agenda& agenda) {
  while (seats.size() < plan.seats) {
    const Team team = seats_made(1, seats) <= seats_made(2, seats) ? 1 : 2;
    Seat& seat = make_seat(team, plan, seats);
    launch_ship(seat, {.player_name = "Bot " + std::to_string(seat.id), .is_bot = true}, agenda);
  }
}

}  // namespace broadside
