#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

#include "server/base/environment.hpp"

namespace broadside {

// Runs tasks on an executor one at a time, in the order in which they were given.
class Strand {
 public:
  // `progress` is incremented after each task.
  Strand(Executor& executor, const Clock& clock, std::atomic<std::uint64_t>& progress)
      : executor_(executor), clock_(clock), progress_(progress) {}

  void post(std::function<void()> task);

  // Returns whether the strand became idle before the deadline.
  bool wait_until_idle(std::chrono::steady_clock::time_point deadline);

 private:
  void schedule();
  void run_first();

  Executor& executor_;
  const Clock& clock_;
  std::atomic<std::uint64_t>& progress_;
  std::mutex mutex_;
  std::condition_variable idle_;
  std::deque<std::function<void()>> tasks_;  // A running task stays at the front, emptied.
};

}  // namespace broadside
