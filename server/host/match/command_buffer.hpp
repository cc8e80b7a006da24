#pragma once

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "proto/messages.hpp"
#include "server/base/match_state.hpp"
#include "server/battle/battle.hpp"

namespace broadside {

// The commands for a match's next tick, with the replies and roster entries that depend on their
// results. The host changes a battle only through these commands.
class CommandBuffer {
 public:
  // The outcome of one order or directive: a refusal, a command, or neither.
  struct Item {
    v1::Refusal refusal = v1::REFUSAL_UNSPECIFIED;
    std::optional<std::size_t> command;  // An index into `commands`.
  };

  // An order that is waiting for its result. A director's has an item for each directive.
  struct PendingAck {
    ClientId client_id = 0;
    std::uint32_t order_id = 0;
    std::variant<Item, std::vector<Item>> items;

    v1::OrderResult result(std::uint32_t tick, std::span<const Receipt> receipts) const;
  };

  // A spawn that gets a roster entry if it succeeds.
  struct PendingSpawn {
    std::size_t command = 0;
    RosterLine line;
  };

  Item add(Command command);

  // Adds an order that has passed `check_order`, from a ship's player or its bot.
  Item add_order(const v1::Order& order, ShipId ship_id, const Battle& battle);

  // A seat gets at most one ship in a tick, so this overwrites an earlier spawn for the same seat.
  Item add_spawn(const SpawnShip& spawn, RosterLine line);
  bool has_spawn_for(SeatId seat_id) const;

  void add_ack(PendingAck ack) { acks_.push_back(std::move(ack)); }

  void clear();

  std::span<const Command> commands() const { return commands_; }
  std::span<const PendingAck> acks() const { return acks_; }
  std::span<const PendingSpawn> pending_spawns() const { return pending_spawns_; }

 private:
  std::vector<Command> commands_;
  std::vector<PendingAck> acks_;
  std::vector<PendingSpawn> pending_spawns_;
};

}  // namespace broadside
