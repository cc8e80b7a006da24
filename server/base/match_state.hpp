#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "broadside/geometry.hpp"
#include "broadside/ids.hpp"
#include "broadside/phases.hpp"
#include "server/base/environment.hpp"

// The mutable state of a match, apart from its battle.
namespace broadside {

using SeatId = std::uint32_t;  // Ids start at 1 in each match.

inline constexpr SeatId no_seat = 0;

// Identifies a client across connections. It is a one-way digest of the resume key or of the
// token's player id. All zeros means no client.
using Identity = std::array<std::uint64_t, 2>;

inline constexpr Identity no_identity{};

// A player slot in a team. Once the battle has started, only a director can take it from its owner,
// so leaving and rejoining cannot give a team extra ships.
struct Seat {
  SeatId id = no_seat;
  Team team = no_team;
  std::uint32_t ship_class = 0;     // An index into Catalog::ship_classes.
  ShipId ship_id = no_ship;         // Unset until the tick that spawns the seat's ship.
  Identity owner = no_identity;     // Unset while the seat is open to a player.
  std::uint32_t last_order_id = 0;  // Orders with this id or a lower one are refused as stale.
  std::string extra_json;           // The claim "extra" of the owner's token, for directors.

  bool operator==(const Seat&) const = default;
};

// Tracks the order ids of a director, who has no seat.
struct DirectorRecord {
  Identity director = no_identity;
  std::uint32_t last_order_id = 0;

  bool operator==(const DirectorRecord&) const = default;
};

// What a director has told the bot of a ship to do. At most one member is set.
struct DirectorGoal {
  std::optional<Vec3> place_m;
  ShipId target_id = no_ship;
  bool is_idle = false;

  bool operator==(const DirectorGoal&) const = default;
};

// Who controls a ship, and when it joined and was removed.
struct RosterLine {
  std::string player_name;
  SeatId seat_id = no_seat;
  bool is_bot = false;
  std::uint32_t joined_tick = 0;
  std::optional<std::uint32_t> removed_tick;
  bool has_fired = false;
  std::string player_id;  // Comes from the player's token. Only directors and the result have it.
  std::optional<DirectorGoal> goal;

  bool operator==(const RosterLine&) const = default;
};

inline constexpr std::size_t values_max = 256;
inline constexpr std::size_t value_bytes_max = 1024;

// A value that a director keeps in the match.
struct DirectorValue {
  std::string key;
  std::string value;
  Teams audience;  // Spectators and directors get every value.

  bool operator==(const DirectorValue&) const = default;
};

using SeatCounts = std::array<std::uint32_t, team_count>;        // Indexed by team - 1.
using EventNumbers = std::array<std::uint64_t, team_count + 1>;  // Indexed by Audience::team.

// The part of a match that one server process ran. After a restart, events that it sent but did not
// record are no longer part of the match.
struct Epoch {
  std::uint64_t id = 0;
  EventNumbers first_numbers{1, 1, 1};

  bool operator==(const Epoch&) const = default;
};

struct MatchState {
  std::vector<Seat> seats;                // Sorted by id.
  std::vector<DirectorRecord> directors;  // The dispatcher limits their number.
  std::vector<RosterLine> roster;         // Has one entry for each ship of the battle.
  std::vector<Epoch> epochs;              // The most recent ones, oldest first.
  EventNumbers next_event_numbers{1, 1, 1};
  std::optional<Ending> ending;
  std::vector<DirectorValue> values;  // In the order in which their keys were first set.

  bool operator==(const MatchState&) const = default;
};

}  // namespace broadside
