#include "server/journal/error_reporter.hpp"

#include <utility>

#include <fmt/core.h>

namespace broadside {
namespace {

constexpr double period_s = 10;
constexpr int lines_per_period = 5;

}  // namespace

void ErrorReporter::report(MatchId match_id, std::string_view consequence, std::string_view cause) {
  meter_.count(Counter::journal_failures, 1);
  const std::lock_guard lock(mutex_);
  if (clock_.now() >= period_end_) {
    period_end_ = clock_.now() + from_seconds(period_s);
    lines_left_ = lines_per_period;
  }
  if (lines_left_ == 0) {
    ++unlogged_;
    return;
  }
  --lines_left_;
  std::string text = fmt::format("{}: {}", consequence, cause);
  if (unlogged_ > 0)
    text += fmt::format(" ({} more failures were not logged)", std::exchange(unlogged_, 0));
  log_.write(LogLevel::error, {.match_id = match_id}, text);
}

}  // namespace broadside
