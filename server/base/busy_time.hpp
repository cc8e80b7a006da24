#pragma once

#include <mutex>

#include "server/base/environment.hpp"

namespace broadside {

// Adds up the wall-clock time that a pool's threads spend on work, including their waits for a
// core. It is thread-safe.
class BusyTime {
 public:
  void begin_work() { change(1); }
  void end_work() { change(-1); }

  void add(double work_s) {
    const std::scoped_lock lock(mutex_);
    total_s_ += work_s;
  }

  double total_s() { return change(0); }  // Includes the work in progress.

 private:
  double change(int threads) {
    const std::scoped_lock lock(mutex_);
    const Instant now = Instant::clock::now();
    total_s_ += busy_threads_ * to_seconds(now - since_);
    since_ = now;
    busy_threads_ += threads;
    return total_s_;
  }

  std::mutex mutex_;
  int busy_threads_ = 0;
  Instant since_;
  double total_s_ = 0;
};

}  // namespace broadside
