#pragma once

#include <cstdint>
#include <functional>

namespace broadside {

// Options for a long computation. They do not change its result.
struct ParallelOptions {
  unsigned threads = 1;
  // If set, it is called with the fraction that is done, from any thread but never concurrently.
  std::function<void(double)> progress;
};

// Calls `job` once for each index below `count`, in no set order. If a job throws, no more are
// begun and the exception is passed on.
void for_each_index(std::uint64_t count, const ParallelOptions& parallel,
                    const std::function<void(std::uint64_t)>& job);

}  // namespace broadside
