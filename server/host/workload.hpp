#pragma once

#include <atomic>
#include <optional>

#include "server/base/environment.hpp"

namespace broadside {

// The share of a thread that one match has lately taken. It goes by the clock on the wall, so it
// rises too when other work on the machine slows the match down.
class Workload {
 public:
  // One thread at a time may call it.
  void add(Instant began, Instant ended) {
    if (!since_) since_ = began;
    work_ += ended - began;
    if (ended - *since_ < window) return;
    const double share = to_seconds(work_) / to_seconds(ended - *since_);
    share_ = share_ < 0 ? share : (share_ + share) / 2;
    since_ = ended;
    work_ = {};
  }

  // None in its first seconds. Any thread may call it.
  std::optional<double> share() const {
    const double share = share_;
    return share < 0 ? std::nullopt : std::optional(share);
  }

 private:
  static constexpr std::chrono::seconds window{3};

  std::optional<Instant> since_;
  Instant::duration work_{};
  std::atomic<double> share_ = -1;
};

}  // namespace broadside
