#pragma once

#include <algorithm>

#include "server/base/environment.hpp"

namespace broadside {

// A leaky bucket. It allows `count` calls in each `span_s` on average, and a burst of that size.
class RateLimit {
 public:
  bool allows(Instant now, double count, double span_s = 1) {
    const double passed_s = std::max(0.0, to_seconds(now - last_));
    used_ = std::max(0.0, std::min(used_, count) - passed_s * count / span_s);
    last_ = now;
    span_s_ = span_s;
    if (used_ + 1 > count) return false;
    ++used_;
    return true;
  }

  // Whether it would now act as a new one does.
  bool is_unused_at(Instant now) const { return to_seconds(now - last_) >= span_s_; }

 private:
  double used_ = 0;
  double span_s_ = 0;
  Instant last_;
};

// Allows `per_s` calls a second on average. It begins with one second's worth, and saves what is
// not used, up to `saved_s` more. So calls that were delayed that long may all come at once.
class SavingRateLimit {
 public:
  explicit SavingRateLimit(Instant now) : last_(now) {}

  bool allows(Instant now, double per_s, double saved_s) {
    credit_s_ = std::min(credit_s_ + to_seconds(now - last_), 1 + saved_s);
    last_ = now;
    if (credit_s_ * per_s < 1 - rounding) return false;
    credit_s_ -= 1 / per_s;
    return true;
  }

 private:
  static constexpr double rounding = 1e-6;

  double credit_s_ = 1;
  Instant last_;
};

}  // namespace broadside
