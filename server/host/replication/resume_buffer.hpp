#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "server/base/match_state.hpp"
#include "server/host/replication/audience.hpp"

namespace broadside {

// The events of a match's last flushes, for clients that have missed them.
class ResumeBuffer {
 public:
  // A director's barrage is not kept. A whole match of players makes less than this.
  static constexpr std::size_t bytes_max = 8 << 20;

  explicit ResumeBuffer(double keep_s) : keep_(from_seconds(keep_s)) {}

  void add(std::span<const EncodedEvent> events, Instant now);

  // The last events that an audience was told, if it has so many.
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
