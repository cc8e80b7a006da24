#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "server/base/busy_time.hpp"
#include "server/base/environment.hpp"

namespace broadside {

// A thread pool that runs tasks when they are due, earliest first. Its threads do no socket I/O
// waits, so a tick never queues behind network work.
class TaskPool final : public Executor {
 public:
  explicit TaskPool(unsigned thread_count);
  ~TaskPool() override { stop(); }

  void run_at(Instant due, std::function<void()> task) override;

  // Waits for the running tasks, and runs no others.
  void stop();

  unsigned thread_count() const { return thread_count_; }
  double busy_s() const { return busy_.total_s(); }  // The time that its threads have worked.

 private:
  void work();

  const unsigned thread_count_;
  mutable BusyTime busy_;
  std::mutex mutex_;
  std::multimap<Instant, std::function<void()>> tasks_;
  bool stopping_ = false;

  // One idle thread waits for the next deadline while the rest sleep, so a deadline wakes only one.
  bool watched_ = false;
  std::condition_variable watcher_;
  std::condition_variable sleepers_;

  std::vector<std::thread> threads_;
};

}  // namespace broadside
