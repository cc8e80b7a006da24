#include "server/host/match/orders.hpp"

#include "server/wire/directives.hpp"

namespace broadside {
namespace {

// However many ships directors spawn, each seat can still have a bot's and then a player's.
bool has_room_for_ship(const MatchPlan& plan, const Match& match, const Agenda& agenda) {
  const std::size_t kept = std::size_t{2} * plan.seats;
  return match.state().ships.size() + agenda.enlistments().size() + kept < plan.battle.ships_max;
}

Agenda::Item take_directive(const v1::Directive& directive, const MatchPlan& plan,
                            const Match& match, Agenda& agenda, std::optional<Ending>& ending) {
  Direction direction = to_direction(directive, match);
  if (const auto* const refusal = std::get_if<v1::Refusal>(&direction)) return {*refusal};
  if (const auto* const end = std::get_if<EndMatch>(&direction)) {
    if (ending) return {v1::REFUSAL_NO_SUCH_MATCH};
    ending = Ending{Ending::Reason::director, end->winner};
    return {};
  }
  auto& command = std::get<Command>(direction);
  if (const auto* const spawn = std::get_if<SpawnShip>(&command)) {
    if (!has_room_for_ship(plan, match, agenda)) return {v1::REFUSAL_TOO_MANY_SHIPS};
    return agenda.enlist(*spawn, {.player_name = directive.spawn_ship().name()});
  }
  return agenda.add(std::move(command));
}

}  // namespace

Agenda::Item take_order(const v1::Order& order, const Seat& seat, const Match& match,
                        Agenda& agenda) {
  if (seat.ship_id == no_ship) return {v1::REFUSAL_NO_SHIP};
  auto outcome = to_command(order, match.state().ships[seat.ship_id - 1], match.catalog());
  if (const auto* const refusal = std::get_if<v1::Refusal>(&outcome)) return {*refusal};
  return agenda.add(std::get<Command>(std::move(outcome)));
}

std::vector<Agenda::Item> take_batch(const v1::Direct& batch, const MatchPlan& plan,
                                     const Match& match, Agenda& agenda,
                                     std::optional<Ending>& ending) {
  std::vector<Agenda::Item> items;
  items.reserve(batch.directives_size());
  for (const v1::Directive& directive : batch.directives()) {
    items.push_back(take_directive(directive, plan, match, agenda, ending));
  }
  return items;
}

}  // namespace broadside
