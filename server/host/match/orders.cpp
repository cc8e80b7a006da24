#include "server/host/match/orders.hpp"

#include "server/wire/directives.hpp"
#include "server/wire/orders.hpp"

namespace broadside {
namespace {

// Two ships are reserved for each seat: one for a bot, and one for the player who replaces it.
bool has_room_for_ship(const MatchPlan& plan, const Battle& battle,
                       const CommandBuffer& command_buffer) {
  const std::size_t kept = std::size_t{2} * plan.seats;
  return battle.state().ships.size() + command_buffer.pending_spawns().size() + kept <
         plan.battle.ships_max;
}

CommandBuffer::Item take_directive(const v1::Directive& directive, const MatchPlan& plan,
                                   const Battle& battle, CommandBuffer& command_buffer,
                                   std::optional<Ending>& ending) {
  DirectorAction action = to_director_action(directive, battle);
  if (const auto* const refusal = std::get_if<v1::Refusal>(&action)) return {*refusal};
  if (const auto* const end = std::get_if<EndMatch>(&action)) {
    if (ending) return {v1::REFUSAL_NO_SUCH_MATCH};
    ending = Ending{Ending::Reason::director, end->winner};
    return {};
  }
  auto& command = std::get<Command>(action);
  if (const auto* const spawn = std::get_if<SpawnShip>(&command)) {
    if (!has_room_for_ship(plan, battle, command_buffer)) return {v1::REFUSAL_TOO_MANY_SHIPS};
    return command_buffer.add_spawn(*spawn, {.player_name = directive.spawn_ship().name()});
  }
  return command_buffer.add(std::move(command));
}

}  // namespace

CommandBuffer::Item take_order(const v1::Order& order, const Seat& seat, const Battle& battle,
                               CommandBuffer& command_buffer) {
  if (seat.ship_id == no_ship) return {v1::REFUSAL_NO_SHIP};
  auto outcome = to_command(order, battle.state().ships[seat.ship_id - 1], battle.catalog());
  if (const auto* const refusal = std::get_if<v1::Refusal>(&outcome)) return {*refusal};
  return command_buffer.add(std::get<Command>(std::move(outcome)));
}

std::vector<CommandBuffer::Item> take_batch(const v1::Direct& batch, const MatchPlan& plan,
                                            const Battle& battle, CommandBuffer& command_buffer,
                                            std::optional<Ending>& ending) {
  std::vector<CommandBuffer::Item> items;
  items.reserve(batch.directives_size());
  for (const v1::Directive& directive : batch.directives()) {
    items.push_back(take_directive(directive, plan, battle, command_buffer, ending));
  }
  return items;
}

}  // namespace broadside
