#pragma once

#include <algorithm>
#include <atomic>
#include <optional>

#include "server/base/environment.hpp"

namespace broadside {

// Measures one match's recent load. It uses wall-clock time, so it also detects when other work on
// the machine slows the match down.
class Workload {
 public:
  struct alignas(8) Shares {
    float of_thread = 0;
    float late = 0;  // Of its ticks or of its orders, whichever is higher.
  };

  // Only one thread at a time may call these three.
  void add_tick(bool was_late) { ticks_.add(was_late); }
  void add_order(bool was_late) { orders_.add(was_late); }

  void add_turn(Instant began, Instant ended) {
    if (!since_) since_ = began;
    work_ += ended - began;
    if (ended - *since_ < window) return;
    const Shares fresh{static_cast<float>(to_seconds(work_) / to_seconds(ended - *since_)),
                       std::max(ticks_.late_share(), orders_.late_share())};
    const Shares old = shares().value_or(fresh);
    const float late = (old.late + fresh.late) / 2;
    shares_ = {(old.of_thread + fresh.of_thread) / 2, std::max(late, old.late * lateness_kept)};
    since_ = ended;
    work_ = {};
    ticks_ = orders_ = {};
  }

  // Returns nothing until the first window has passed. This is thread-safe.
  std::optional<Shares> shares() const {
    const Shares shares = shares_;
    return shares.of_thread < 0 ? std::nullopt : std::optional(shares);
  }

 private:
  struct Count {
    void add(bool was_late) {
      ++all;
      if (was_late) ++late;
    }
    float late_share() const {
      return static_cast<float>(late) / static_cast<float>(std::max(all, 1));
    }

    int all = 0;
    int late = 0;
  };

  static constexpr std::chrono::seconds window{3};
  // Lateness decays slowly, because a match admitted in a quiet moment runs long after that moment.
  static constexpr float lateness_kept = 0.93F;

  std::optional<Instant> since_;
  Instant::duration work_{};
  Count ticks_;
  Count orders_;
  std::atomic<Shares> shares_{Shares{.of_thread = -1}};
};

}  // namespace broadside
