#pragma once

#include "server/base/environment.hpp"

namespace broadside {

class SystemClock final : public Clock {
 public:
  Instant now() const override { return std::chrono::steady_clock::now(); }
  double unix_s() const override {
    return to_seconds(std::chrono::system_clock::now().time_since_epoch());
  }
};

}  // namespace broadside
