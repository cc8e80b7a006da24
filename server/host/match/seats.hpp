#pragma once

#include <optional>
#include <string>

#include "server/host/match/command_buffer.hpp"
#include "server/host/settings.hpp"

// Who sits where, and the ships that come and go with them.
namespace broadside {

// With an odd number of seats, the first team has one more.
constexpr std::uint32_t seats_of(Team team, std::uint32_t seats) {
  return (seats + team_count - team) / team_count;
}

struct SeatRequest {
  Identity player = no_identity;
  std::string player_name;
  std::string player_id;
  Team team = no_team;                      // One with a seat that no player owns.
  std::optional<std::uint32_t> ship_class;  // Without one, the seat's own.
};

// The seat that the client owns already, or else a bot's, or else a new one.
Seat& seat_player(const SeatRequest& request, const MatchPlan& plan, const BattleState& battle,
                  std::vector<Seat>& seats, CommandBuffer& command_buffer);

// For each team, how many seats have gone down with their bots, and are no longer to be had.
SeatCounts seats_lost(const std::vector<Seat>& seats, const BattleState& battle);

// Gives a bot each seat that has not been made yet.
void seat_bots(const MatchPlan& plan, std::vector<Seat>& seats, CommandBuffer& command_buffer);

}  // namespace broadside
