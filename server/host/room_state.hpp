#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/battle/ids.hpp"
#include "server/host/environment.hpp"

// All that changes in a match besides the battle itself, as plain values.
namespace broadside {

using SeatId = std::uint32_t;  // From 1 within a match.

inline constexpr SeatId no_seat = 0;

// A place in a team. It goes to one player at most, for good, and outlives the connection: so no
// coming and going can bring a team more ships than it has seats for players.
struct Seat {
  SeatId id = no_seat;
  Team team = no_team;
  std::uint32_t ship_class = 0;     // An index into Catalog::ship_classes.
  ShipId ship_id = no_ship;         // None until the tick in which its ship is spawned.
  ClientId owner = 0;               // None while it has had only a bot.
  bool is_manned = false;           // Whether the owner is in the match.
  std::uint32_t last_order_id = 0;  // No order of the owner's with this id or a lower one applies.
};

// What both teams know of a ship, beyond its class and its team.
struct RosterLine {
  std::string player_name;
  SeatId seat_id = no_seat;
  bool is_bot = false;
  std::uint32_t joined_tick = 0;
  std::optional<std::uint32_t> removed_tick;
  bool has_fired = false;
};

struct Ending {
  enum class Reason { sunk, abandoned, time, director };

  Reason reason = Reason::abandoned;
  Team winner = no_team;
};

using SeatCounts = std::array<std::uint32_t, team_count>;        // By team, less 1.
using EventNumbers = std::array<std::uint64_t, team_count + 1>;  // By Audience::team.

struct RoomState {
  std::vector<Seat> seats;         // In order of id.
  std::vector<RosterLine> roster;  // One for each of the battle's ships.
  EventNumbers next_event_numbers{1, 1, 1};
  std::optional<Ending> ending;
};

}  // namespace broadside
