#pragma once

#include <algorithm>

#include "server/base/environment.hpp"

namespace broadside {

// A leaky bucket. It allows `count` calls in each `span_s` on average, and a burst of that size.
class RateLimit {
 public:
  bool allows(Instant now, double count, double span_s = 1) {
    used_ = std::max(0.0, std::min(used_, count) - to_seconds(now - last_) * count / span_s);
    last_ = now;
    if (used_ + 1 > count) return false;
    ++used_;
    return true;
  }

 private:
  double used_ = 0;
  Instant last_;
};

}  // namespace broadside
