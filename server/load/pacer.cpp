#include "server/load/pacer.hpp"

#include <algorithm>
#include <utility>

namespace broadside {
namespace {

// Calls that fall due within this time share one wakeup.
constexpr double wakeup_interval_s_min = 0.001;

}  // namespace

// The order is shuffled, because neighbors share a match. A server would otherwise get a match's
// orders together, which costs it less than those of real players.
void Pacer::add(Call call) {
  calls_.push_back(std::move(call));
  const auto place =
      static_cast<std::size_t>(network_.random_share() * static_cast<double>(calls_.size()));
  std::swap(calls_.back(), calls_[std::min(place, calls_.size() - 1)]);
  if (timer_) return;
  next_s_ = network_.now_s();
  timer_ = network_.call_at(next_s_, [this] { make_due_calls(); });
}

// After a delay of more than a period, the calls that were missed are not made up for.
void Pacer::make_due_calls() {
  const double now_s = network_.now_s();
  const double step_s = period_s_ / static_cast<double>(calls_.size());
  next_s_ = std::max(next_s_, now_s - period_s_);
  while (next_s_ <= now_s) {
    calls_[next_](now_s);
    next_ = (next_ + 1) % calls_.size();
    next_s_ += step_s;
  }
  timer_ = network_.call_at(std::max(next_s_, now_s + wakeup_interval_s_min),
                            [this] { make_due_calls(); });
}

}  // namespace broadside
