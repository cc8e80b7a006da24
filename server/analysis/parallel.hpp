#pragma once

#include <cstdint>
#include <functional>

namespace broadside {

// How a long piece of work is to be done. Neither changes its result.
struct ParallelOptions {
  unsigned threads = 1;
  // Gets the share that is done, from any thread but one at a time. It may be empty.
  std::function<void(double)> progress;
};

// Calls `job` once for each index below `count`, in no set order. If a job throws, no more are
// begun and the exception is passed on.
void for_each_index(std::uint64_t count, const ParallelOptions& parallel,
                    const std::function<void(std::uint64_t)>& job);

}  // namespace broadside
