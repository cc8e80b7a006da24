#include "server/host/backlog.hpp"

#include <algorithm>

namespace broadside {

void Backlog::add(std::span<const Notice> news, Instant now) {
  for (const Notice& notice : news) {
    entries_.push_back({now, notice});
    bytes_ += notice.bytes->size();
  }
  while (!entries_.empty() && (bytes_ > bytes_max || now - entries_.front().added > keep_)) {
    bytes_ -= entries_.front().notice.bytes->size();
    entries_.pop_front();
  }
}

std::optional<std::vector<EncodedEvent>> Backlog::last(std::uint64_t count,
                                                       Audience audience) const {
  std::vector<EncodedEvent> events;
  for (auto entry = entries_.rbegin(); events.size() < count; ++entry) {
    if (entry == entries_.rend()) return std::nullopt;
    if (audience.may_know(entry->notice)) events.push_back(entry->notice.bytes);
  }
  std::ranges::reverse(events);
  return events;
}

void begin_epoch(RoomState& state, std::uint64_t id) {
  // A client that has slept through more restarts than this starts afresh.
  constexpr std::size_t epochs_max = 32;
  if (state.epochs.size() >= epochs_max) state.epochs.erase(state.epochs.begin());
  state.epochs.push_back({id, state.next_event_numbers});
}

bool can_continue(const v1::Resume& resume, Audience audience, const RoomState& state) {
  auto epoch = std::ranges::find(state.epochs, resume.epoch(), &Epoch::id);
  if (epoch == state.epochs.end() || resume.next_event_number() == 0) return false;
  const EventNumbers& ends =
      ++epoch == state.epochs.end() ? state.next_event_numbers : epoch->first_numbers;
  return resume.next_event_number() <= ends[audience.team];
}

}  // namespace broadside
