#include "server/host/replication/resume_buffer.hpp"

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

}  // namespace broadside
