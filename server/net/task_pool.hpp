#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "server/base/environment.hpp"

namespace broadside {

class SystemClock final : public Clock {
 public:
  Instant now() const override { return std::chrono::steady_clock::now(); }
  double unix_s() const override {
    return to_seconds(std::chrono::system_clock::now().time_since_epoch());
  }
};

// Threads that run tasks when they fall due, the earliest first. They never touch a socket, so
// however busy clients keep the network's threads, a tick does not queue behind them.
class TaskPool final : public Executor {
 public:
  explicit TaskPool(unsigned thread_count);
  ~TaskPool() override { stop(); }

  void run_at(Instant due, std::function<void()> task) override;

  // Waits for the tasks that have begun. No other will run.
  void stop();

 private:
  void work();

  std::mutex mutex_;
  std::multimap<Instant, std::function<void()>> tasks_;
  bool stopping_ = false;

  // One idle thread watches the clock while the rest sleep, so a deadline wakes one and not all.
  bool watched_ = false;
  std::condition_variable watcher_;
  std::condition_variable sleepers_;

  std::vector<std::thread> threads_;
};

}  // namespace broadside
