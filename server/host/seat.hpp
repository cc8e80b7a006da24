#pragma once

#include <cstdint>
#include <string>

#include "server/battle/commands.hpp"
#include "server/host/settings.hpp"

namespace broadside {

using SeatId = std::uint32_t;  // From 1 within a match, in order of arrival.

inline constexpr SeatId no_seat = 0;
inline constexpr std::uint32_t no_team = 0;
inline constexpr std::uint32_t team_count = 2;  // Teams count from 1.

// A player's place in a match. It outlives the connection, and its ship sails on as last ordered.
struct Seat {
  SeatId id = no_seat;
  std::string player_name;
  std::uint32_t team = no_team;
  ShipId ship_id = no_ship;
  std::uint32_t last_order_id = 0;  // No order with this id or a lower one will be applied.
};

// Seats go to the teams in turn.
constexpr std::uint32_t team_of(SeatId seat_id) { return (seat_id - 1) % team_count + 1; }

// The teams steam side by side in two columns, each of which grows from its middle.
inline SpawnShip spawn_of(SeatId seat_id, const HostSettings& settings) {
  constexpr double spacing_m = 600;
  const std::uint32_t team = team_of(seat_id);
  const std::uint32_t arrival = (seat_id - 1) / team_count;
  const std::uint32_t from_middle = (arrival + 1) / 2;
  const Vec3 position_m{(team == 1 ? -0.5 : 0.5) * settings.spawn_distance_m, 0,
                        (arrival % 2 == 0 ? spacing_m : -spacing_m) * from_middle};
  return {.ship_class = settings.ship_class, .team = team, .pose = {position_m}, .throttle = 1};
}

}  // namespace broadside
