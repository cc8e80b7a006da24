#pragma once

#include <vector>

#include "server/host/match/seat_table.hpp"
#include "server/host/replication/broadcast.hpp"
#include "server/host/replication/event_buffer.hpp"

namespace broadside {

// Carries out a director's batch that has passed `check_order`. Directives for the battle become
// commands. Those for the match itself, such as its seats and values, apply at once.
struct DirectorBatch {
  const MatchPlan& plan;
  const Battle& battle;
  const Broadcast& broadcast;
  MatchState& state;
  SeatTable& seats;
  CommandBuffer& command_buffer;
  EventBuffer& event_buffer;

  // Returns an item for each directive.
  std::vector<CommandBuffer::Item> take(const v1::Direct& batch) const;

 private:
  using Item = CommandBuffer::Item;

  Item take(const v1::Directive& directive) const;
  Item take(const v1::SpawnBot& spawn) const;
  Item take(const v1::SendBot& send) const;
  Item take(const v1::RespawnSeat& respawn) const;
  Item take(const v1::RefillSeat& refill) const;
  Item take(const v1::SetValue& set) const;

  Item add_spawn(const SpawnShip& spawn, RosterLine line) const;
  template <class Request>
  Item add_spawn_with_helm(const Request& request, SpawnShip spawn, RosterLine line) const;
  std::optional<v1::Refusal> check_afloat(ShipId ship_id) const;
  bool is_seat(SeatId seat_id) const { return seat_id != no_seat && seat_id <= state.seats.size(); }
};

}  // namespace broadside
