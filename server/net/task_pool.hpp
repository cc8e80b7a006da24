#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "server/base/environment.hpp"

namespace broadside {

// Threads that run tasks when they fall due, the earliest first. They never wait for a socket, so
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
