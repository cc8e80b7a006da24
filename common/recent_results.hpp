#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace broadside {

// Remembers the last few results of a function of one argument.
template <class Argument, class Result, std::size_t capacity>
class RecentResults {
 public:
  // The result is valid until the next call.
  const Result& get(const Argument& argument, const auto& compute) {
    for (std::size_t i = 0; i < std::min(count_, capacity); ++i) {
      if (arguments_[i] == argument) return results_[i];
    }
    const std::size_t oldest = count_++ % capacity;
    arguments_[oldest] = argument;
    return results_[oldest] = compute(argument);
  }

  void clear() { count_ = 0; }

 private:
  std::size_t count_ = 0;
  std::array<Argument, capacity> arguments_{};
  std::array<Result, capacity> results_{};
};

}  // namespace broadside
