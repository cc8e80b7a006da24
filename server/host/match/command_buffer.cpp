#include "server/host/match/command_buffer.hpp"

#include <algorithm>

#include "server/wire/orders.hpp"

namespace broadside {
namespace {

v1::DirectiveResult outcome_of(const CommandBuffer::Item& item, std::span<const Receipt> receipts) {
  v1::DirectiveResult outcome;
  if (!item.command) {
    outcome.set_refusal(item.refusal);
  } else if (const Receipt& receipt = receipts[*item.command]; receipt.refusal) {
    outcome.set_refusal(to_wire(*receipt.refusal));
  } else {
    outcome.set_id(receipt.id);
  }
  return outcome;
}

SeatId seat_of(const CommandBuffer::PendingSpawn& spawn) { return spawn.line.seat_id; }

}  // namespace

v1::OrderResult CommandBuffer::PendingAck::result(std::uint32_t tick,
                                                  std::span<const Receipt> receipts) const {
  v1::OrderResult out;
  out.set_order_id(order_id);
  if (const auto* const batch = std::get_if<std::vector<Item>>(&items)) {
    for (const Item& item : *batch) *out.add_results() = outcome_of(item, receipts);
  } else {
    const v1::DirectiveResult outcome = outcome_of(std::get<Item>(items), receipts);
    out.set_refusal(outcome.refusal());
    out.set_first_shell_id(outcome.id());
  }
  if (out.refusal() == v1::REFUSAL_UNSPECIFIED) out.set_tick(tick);
  return out;
}

CommandBuffer::Item CommandBuffer::add(Command command) {
  commands_.push_back(std::move(command));
  return {.command = commands_.size() - 1};
}

CommandBuffer::Item CommandBuffer::add_order(const v1::Order& order, ShipId ship_id,
                                             const Battle& battle) {
  if (ship_id == no_ship) return {v1::REFUSAL_NO_SHIP};
  auto outcome = to_command(order, battle.state().ships[ship_id - 1], battle.catalog());
  if (const auto* const refusal = std::get_if<v1::Refusal>(&outcome)) return {*refusal};
  return add(std::get<Command>(std::move(outcome)));
}

CommandBuffer::Item CommandBuffer::add_spawn(const SpawnShip& spawn, RosterLine line) {
  if (line.seat_id == no_seat || !has_spawn_for(line.seat_id)) {
    pending_spawns_.push_back({commands_.size(), std::move(line)});
    return add(spawn);
  }
  PendingSpawn& earlier = *std::ranges::find(pending_spawns_, line.seat_id, seat_of);
  earlier.line = std::move(line);
  auto& command = std::get<SpawnShip>(commands_[earlier.command]);
  const ShipId replaces_id = command.replaces_id;
  command = spawn;
  command.replaces_id = replaces_id;
  return {.command = earlier.command};
}

void CommandBuffer::clear() {
  commands_.clear();
  acks_.clear();
  pending_spawns_.clear();
}

bool CommandBuffer::has_spawn_for(SeatId seat_id) const {
  return std::ranges::count(pending_spawns_, seat_id, seat_of) > 0;
}

}  // namespace broadside
