#include "server/host/match/command_buffer.hpp"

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

}  // namespace

v1::OrderResult CommandBuffer::PendingAck::result(std::uint32_t tick,
                                                  std::span<const Receipt> receipts) const {
  v1::OrderResult out;
  out.set_order_id(order_id);
  if (is_batch) {
    for (const Item& item : items) *out.add_results() = outcome_of(item, receipts);
  } else {
    const v1::DirectiveResult outcome = outcome_of(items.front(), receipts);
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

CommandBuffer::Item CommandBuffer::add_spawn(const SpawnShip& spawn, RosterLine line) {
  pending_spawns_.push_back({commands_.size(), std::move(line)});
  return add(spawn);
}

}  // namespace broadside
