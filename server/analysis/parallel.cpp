#include "server/analysis/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <system_error>
#include <vector>

namespace broadside {

void for_each_index(std::uint64_t count, const ParallelOptions& parallel,
                    const std::function<void(std::uint64_t)>& job) {
  std::atomic<std::uint64_t> next = 0;
  std::mutex mutex;
  std::uint64_t done = 0;
  const auto work = [&] {
    try {
      for (std::uint64_t index = next++; index < count; index = next++) {
        job(index);
        if (!parallel.progress) continue;
        const std::lock_guard lock(mutex);
        parallel.progress(static_cast<double>(++done) / static_cast<double>(count));
      }
    } catch (...) {
      next = count;
      throw;
    }
  };

  std::vector<std::future<void>> others;  // Destroying one waits for its thread.
  try {
    while (others.size() + 1 < std::min<std::uint64_t>(parallel.threads, count)) {
      others.push_back(std::async(std::launch::async, work));
    }
  } catch (const std::system_error&) {
    // The system allows no more threads, and fewer give the same result.
  }
  work();
  for (std::future<void>& other : others) other.get();
}

}  // namespace broadside
