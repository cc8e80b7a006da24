#include "server/host/replication/resume_buffer.hpp"

#include <algorithm>

namespace broadside {

void ResumeBuffer::add(std::span<const EncodedEvent> events, Instant now) {
  for (const EncodedEvent& encoded : events) {
    entries_.push_back({now, encoded});
    entries_.back().encoded.message.reset();  // Only the bytes count toward `bytes_max`.
    bytes_ += encoded.bytes->size();
  }
  while (!entries_.empty() && (bytes_ > bytes_max || now - entries_.front().added > keep_)) {
    bytes_ -= entries_.front().encoded.bytes->size();
    entries_.pop_front();
  }
}

std::optional<std::vector<EventBytes>> ResumeBuffer::last(std::uint64_t count,
                                                          Audience audience) const {
  std::vector<EventBytes> events;
  for (auto entry = entries_.rbegin(); events.size() < count; ++entry) {
    if (entry == entries_.rend()) return std::nullopt;
    if (audience.may_know(entry->encoded)) events.push_back(entry->encoded.bytes);
  }
  std::ranges::reverse(events);
  return events;
}

}  // namespace broadside
