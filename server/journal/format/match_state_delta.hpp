#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "server/base/match_state.hpp"

namespace broadside {

template <class Item>
struct ListDelta {
  std::uint32_t size = 0;
  std::vector<std::pair<std::uint32_t, Item>> items;  // New and changed items, by rising index.
};

// The difference between two states of a match. A list that has not changed has no delta.
struct MatchStateDelta {
  std::optional<ListDelta<Seat>> seats;
  // Order ids by seat index. They are apart because most flushes change nothing else of a seat.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> last_order_ids;
  std::optional<ListDelta<DirectorRecord>> directors;
  std::optional<ListDelta<RosterLine>> roster;
  std::optional<ListDelta<Epoch>> epochs;
  EventNumbers next_event_numbers{};
  std::optional<Ending> ending;
  std::optional<ListDelta<DirectorValue>> values;
};

// Makes `match_state` equal to `goal`, and returns the difference.
MatchStateDelta update_and_diff(MatchState& match_state, const MatchState& goal);

// Throws Malformed if the delta does not fit this state.
void apply_change(const MatchStateDelta& change, MatchState& match_state);

}  // namespace broadside
