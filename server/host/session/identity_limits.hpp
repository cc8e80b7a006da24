#pragma once

#include <map>
#include <mutex>
#include <utility>

#include "server/base/match_state.hpp"
#include "server/host/session/rate_limit.hpp"

namespace broadside {

// The rate limits that all connections of one identity share, so that reconnecting resets none. It
// is thread-safe.
class IdentityLimits {
 public:
  enum class Kind { lobby_requests, queries, resumes };

  // As RateLimit::allows.
  bool allows(Identity identity, Kind kind, Instant now, double count, double span_s = 1) {
    const std::scoped_lock lock(mutex_);
    if (limits_.size() > 2 * size_after_pruning_) {
      std::erase_if(limits_, [now](const auto& entry) { return entry.second.is_unused_at(now); });
      size_after_pruning_ = limits_.size();
    }
    return limits_[{identity, kind}].allows(now, count, span_s);
  }

 private:
  std::mutex mutex_;
  std::map<std::pair<Identity, Kind>, RateLimit> limits_;
  std::size_t size_after_pruning_ = 0;
};

}  // namespace broadside
