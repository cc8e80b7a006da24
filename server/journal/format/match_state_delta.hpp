#pragma once

#include <utility>
#include <vector>

#include "server/base/match_state.hpp"

namespace broadside {

template <class Item>
struct ListDelta {
  std::uint32_t size = 0;
  std::vector<std::pair<std::uint32_t, Item>> items;  // The new and the changed, by rising index.
};

// What makes one state of a room into another.
struct MatchStateDelta {
  ListDelta<Seat> seats;
  // By a seat's index. Most flushes change nothing else of a seat.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> last_order_ids;
  ListDelta<DirectorRecord> directors;
  ListDelta<RosterLine> roster;
  ListDelta<Epoch> epochs;
  EventNumbers next_event_numbers{};
  std::optional<Ending> ending;
};

// Makes `match_state` equal to `goal`, and returns what that took.
MatchStateDelta update_and_diff(MatchState& match_state, const MatchState& goal);

// Throws Malformed if the change is not one for this room.
void apply_change(const MatchStateDelta& change, MatchState& match_state);

}  // namespace broadside
