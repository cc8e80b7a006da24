#include "server/journal/format/match_state_delta.hpp"

#include <algorithm>

#include "server/journal/format/malformed.hpp"

namespace broadside {
namespace {

template <class Item>
void apply_change(const ListChange<Item>& change, std::vector<Item>& list) {
  for (const auto& [index, item] : change.items) {
    require(index <= list.size(), "an index in the room");
    (index < list.size() ? list[index] : list.emplace_back()) = item;
  }
  require(change.size <= list.size(), "a length in the room");
  list.resize(change.size);
}

template <class Item>
ListChange<Item> catch_up(std::vector<Item>& list, const std::vector<Item>& goal) {
  ListChange<Item> change{static_cast<std::uint32_t>(goal.size())};
  for (std::uint32_t i = 0; i < goal.size(); ++i) {
    if (i >= list.size() || list[i] != goal[i]) change.items.emplace_back(i, goal[i]);
  }
  apply_change(change, list);
  return change;
}

}  // namespace

RoomChange catch_up(RoomState& room, const RoomState& goal) {
  const auto& [seats, directors, roster, epochs, next_event_numbers, ending] = goal;
  RoomChange change;
  for (std::uint32_t i = 0; i < std::min(room.seats.size(), seats.size()); ++i) {
    const std::uint32_t order_id = seats[i].last_order_id;
    if (std::exchange(room.seats[i].last_order_id, order_id) != order_id) {
      change.last_order_ids.emplace_back(i, order_id);
    }
  }
  change.seats = catch_up(room.seats, seats);
  change.directors = catch_up(room.directors, directors);
  change.roster = catch_up(room.roster, roster);
  change.epochs = catch_up(room.epochs, epochs);
  change.next_event_numbers = room.next_event_numbers = next_event_numbers;
  change.ending = room.ending = ending;
  return change;
}

void apply_change(const RoomChange& change, RoomState& room) {
  apply_change(change.seats, room.seats);
  for (const auto& [index, order_id] : change.last_order_ids) {
    require(index < room.seats.size(), "a seat");
    room.seats[index].last_order_id = order_id;
  }
  apply_change(change.directors, room.directors);
  apply_change(change.roster, room.roster);
  apply_change(change.epochs, room.epochs);
  room.next_event_numbers = change.next_event_numbers;
  room.ending = change.ending;
}

}  // namespace broadside
