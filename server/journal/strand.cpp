#include "server/journal/strand.hpp"

#include <utility>

namespace broadside {

void Strand::post(std::function<void()> task) {
  std::unique_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  if (tasks_.size() > 1) return;
  lock.unlock();
  schedule();
}

bool Strand::wait_until_idle(std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  return idle_.wait_until(lock, deadline, [this] { return tasks_.empty(); });
}

void Strand::schedule() {
  executor_.run_at(clock_.now(), [this] { run_first(); });
}

void Strand::run_first() {
  std::unique_lock lock(mutex_);
  std::function<void()> task = std::exchange(tasks_.front(), {});
  lock.unlock();
  std::exchange(task, {})();
  ++progress_;
  lock.lock();
  tasks_.pop_front();
  if (tasks_.empty()) return idle_.notify_all();
  lock.unlock();
  schedule();
}

}  // namespace broadside
