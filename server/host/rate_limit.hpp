#pragma once

#include <algorithm>

#include "server/base/environment.hpp"

namespace broadside {

// Allows so many a second on average, and a second's worth at once.
class RateLimit {
 public:
  explicit RateLimit(double per_s) : per_s_(per_s), allowance_(per_s) {}

  bool allows(Instant now) {
    allowance_ = std::min(per_s_, allowance_ + to_seconds(now - last_) * per_s_);
    last_ = now;
    if (allowance_ < 1) return false;
    --allowance_;
    return true;
  }

 private:
  double per_s_;
  double allowance_;
  Instant last_;
};

}  // namespace broadside
