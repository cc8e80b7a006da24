#include "server/net/task_pool.hpp"

namespace broadside {

TaskPool::TaskPool(unsigned thread_count) : thread_count_(thread_count) {
  try {
    while (threads_.size() < thread_count) threads_.emplace_back([this] { work(); });
  } catch (...) {
    stop();
    throw;
  }
}

void TaskPool::run_at(Instant due, std::function<void()> task) {
  const std::scoped_lock lock(mutex_);
  const auto added = tasks_.emplace(due, std::move(task));
  if (!watched_) {
    sleepers_.notify_one();
  } else if (added == tasks_.begin()) {
    watcher_.notify_one();
  }
}

void TaskPool::stop() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  watcher_.notify_all();
  sleepers_.notify_all();
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
}

void TaskPool::work() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    if (watched_ || tasks_.empty()) {
      sleepers_.wait(lock);
    } else if (const Instant due = tasks_.begin()->first; due > std::chrono::steady_clock::now()) {
      watched_ = true;
      watcher_.wait_until(lock, due);
      watched_ = false;
    } else {
      auto task = tasks_.extract(tasks_.begin());
      if (!tasks_.empty()) sleepers_.notify_one();
      lock.unlock();
      busy_.begin_work();
      task.mapped()();
      task = {};
      busy_.end_work();
      lock.lock();
    }
  }
}

}  // namespace broadside
