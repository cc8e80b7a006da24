#pragma once

#include <algorithm>

#include "server/base/environment.hpp"

namespace broadside {

// Allows so many in a span of time on average, and all of them at once.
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
