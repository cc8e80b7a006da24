#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "server/base/match_state.hpp"
#include "server/host/replication/audience.hpp"

namespace broadside {

// Keeps the events of a match's recent flushes, for clients that resume.
class ResumeBuffer {
 public:
  // A whole match of players produces less than this. A director's mass salvo may not fit.
  static constexpr std::size_t bytes_max = 8 << 20;

  explicit ResumeBuffer(double keep_s) : keep_(from_seconds(keep_s)) {}

  void add(std::span<const EncodedEvent> events, Instant now);

  // Returns an audience's last `count` events, or nothing if the buffer has fewer.
  std::optional<std::vector<EventBytes>> last(std::uint64_t count, Audience audience) const;

 private:
  struct BufferedEvent {
    Instant added;
    EncodedEvent encoded;
  };

  const Instant::duration keep_;
  std::deque<BufferedEvent> entries_;
  std::size_t bytes_ = 0;
};

}  // namespace broadside
