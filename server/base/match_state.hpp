#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "broadside/ids.hpp"
#include "server/base/environment.hpp"

// All that changes in a match besides the battle itself, as plain values.
namespace broadside {

using SeatId = std::uint32_t;  // From 1 within a match.

inline constexpr SeatId no_seat = 0;

// Who a client is, from one connection to the next: a digest of its resume key, or of its token's
// player. Neither can be worked out from it. All zero is nobody.
using Identity = std::array<std::uint64_t, 2>;

inline constexpr Identity no_identity{};

// A place in a team. It goes to one player at most, for good, and outlives the connection: so no
// coming and going can bring a team more ships than it has seats for players.
struct Seat {
  SeatId id = no_seat;
  Team team = no_team;
  std::uint32_t ship_class = 0;     // An index into Catalog::ship_classes.
  ShipId ship_id = no_ship;         // None until the tick in which its ship is spawned.
  Identity owner = no_identity;     // Nobody while it has had only a bot.
  std::uint32_t last_order_id = 0;  // No order of the owner's with this id or a lower one applies.

  bool operator==(const Seat&) const = default;
};

// The same for a director, who has no seat.
struct DirectorRecord {
  Identity director = no_identity;
  std::uint32_t last_order_id = 0;

  bool operator==(const DirectorRecord&) const = default;
};

// Whose a ship is, and when it came and went.
struct RosterLine {
  std::string player_name;
  SeatId seat_id = no_seat;
  bool is_bot = false;
  std::uint32_t joined_tick = 0;
  std::optional<std::uint32_t> removed_tick;
  bool has_fired = false;
  std::string player_id;  // As its player's token has it. Only the result tells it.

  bool operator==(const RosterLine&) const = default;
};

struct Ending {
  enum class Reason { sunk, abandoned, time, director };

  Reason reason = Reason::abandoned;
  Team winner = no_team;

  bool operator==(const Ending&) const = default;
};

using SeatCounts = std::array<std::uint32_t, team_count>;        // By team, less 1.
using EventNumbers = std::array<std::uint64_t, team_count + 1>;  // By Audience::team.

// One server's stretch of a match. Events that it sent past the end of the recording never were.
struct Epoch {
  std::uint64_t id = 0;
  EventNumbers first_numbers{1, 1, 1};

  bool operator==(const Epoch&) const = default;
};

struct MatchState {
  std::vector<Seat> seats;                // In order of id.
  std::vector<DirectorRecord> directors;  // A bounded number.
  std::vector<RosterLine> roster;         // One for each of the battle's ships.
  std::vector<Epoch> epochs;              // The last few, oldest first.
  EventNumbers next_event_numbers{1, 1, 1};
  std::optional<Ending> ending;

  bool operator==(const MatchState&) const = default;
};

}  // namespace broadside
