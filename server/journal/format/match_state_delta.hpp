#pragma once

#include <utility>
#include <vector>

#include "server/base/match_state.hpp"

namespace broadside {

template <class Item>
struct ListChange {
  std::uint32_t size = 0;
  std::vector<std::pair<std::uint32_t, Item>> items;  // The new and the changed, by rising index.
};

// What makes one state of a room into another.
struct RoomChange {
  ListChange<Seat> seats;
  // By a seat's index. Most flushes change nothing else of a seat.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> last_order_ids;
  ListChange<DirectorPost> directors;
  ListChange<RosterLine> roster;
  ListChange<Epoch> epochs;
  EventNumbers next_event_numbers{};
  std::optional<Ending> ending;
};

// Makes `room` equal to `goal`, and returns what that took.
RoomChange catch_up(RoomState& room, const RoomState& goal);

// Throws Malformed if the change is not one for this room.
void apply_change(const RoomChange& change, RoomState& room);

}  // namespace broadside
