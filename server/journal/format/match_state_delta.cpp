#include "server/journal/format/match_state_delta.hpp"

#include <algorithm>

#include "server/journal/format/malformed.hpp"

namespace broadside {
namespace {

template <class Item>
void apply_change(const std::optional<ListDelta<Item>>& change, std::vector<Item>& list) {
  if (!change) return;
  for (const auto& [index, item] : change->items) {
    require(index <= list.size(), "an index in the match's state");
    (index < list.size() ? list[index] : list.emplace_back()) = item;
  }
  require(change->size <= list.size(), "a length in the match's state");
  list.resize(change->size);
}

template <class Item>
std::optional<ListDelta<Item>> update_and_diff(std::vector<Item>& list,
                                               const std::vector<Item>& goal) {
  std::optional change = ListDelta<Item>{static_cast<std::uint32_t>(goal.size())};
  for (std::uint32_t i = 0; i < goal.size(); ++i) {
    if (i >= list.size() || list[i] != goal[i]) change->items.emplace_back(i, goal[i]);
  }
  if (change->items.empty() && list.size() == goal.size()) change.reset();
  apply_change(change, list);
  return change;
}

}  // namespace

MatchStateDelta update_and_diff(MatchState& match_state, const MatchState& goal) {
  const auto& [seats, directors, roster, epochs, next_event_numbers, ending, values] = goal;
  MatchStateDelta change;
  change.last_order_ids.reserve(seats.size());
  for (std::uint32_t i = 0; i < std::min(match_state.seats.size(), seats.size()); ++i) {
    const std::uint32_t order_id = seats[i].last_order_id;
    if (std::exchange(match_state.seats[i].last_order_id, order_id) != order_id) {
      change.last_order_ids.emplace_back(i, order_id);
    }
  }
  change.seats = update_and_diff(match_state.seats, seats);
  change.directors = update_and_diff(match_state.directors, directors);
  change.roster = update_and_diff(match_state.roster, roster);
  change.epochs = update_and_diff(match_state.epochs, epochs);
  change.values = update_and_diff(match_state.values, values);
  change.next_event_numbers = match_state.next_event_numbers = next_event_numbers;
  change.ending = match_state.ending = ending;
  return change;
}

void apply_change(const MatchStateDelta& change, MatchState& match_state) {
  apply_change(change.seats, match_state.seats);
  for (const auto& [index, order_id] : change.last_order_ids) {
    require(index < match_state.seats.size(), "a seat");
    match_state.seats[index].last_order_id = order_id;
  }
  apply_change(change.directors, match_state.directors);
  apply_change(change.roster, match_state.roster);
  apply_change(change.epochs, match_state.epochs);
  apply_change(change.values, match_state.values);
  match_state.next_event_numbers = change.next_event_numbers;
  match_state.ending = change.ending;
}

}  // namespace broadside
