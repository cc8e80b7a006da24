#include "server/host/replication/resume_epochs.hpp"

#include <algorithm>

namespace broadside {

void begin_epoch(MatchState& state, std::uint64_t id) {
  // A client that has missed more restarts than this gets a fresh state.
  constexpr std::size_t epochs_max = 32;
  if (state.epochs.size() >= epochs_max) state.epochs.erase(state.epochs.begin());
  state.epochs.push_back({id, state.next_event_numbers});
}

bool can_continue(const v1::Resume& resume, Audience audience, const MatchState& state) {
  auto epoch = std::ranges::find(state.epochs, resume.epoch(), &Epoch::id);
  if (epoch == state.epochs.end() || resume.next_event_number() == 0) return false;
  const EventNumbers& ends =
      ++epoch == state.epochs.end() ? state.next_event_numbers : epoch->first_numbers;
  return resume.next_event_number() <= ends[audience.team];
}

}  // namespace broadside
