#pragma once

#include <exception>
#include <mutex>
#include <string>

#include "server/base/environment.hpp"

namespace broadside {

// Reports failed writes. Every failure is counted, but the log gets only a few lines in each
// period.
class ErrorReporter {
 public:
  ErrorReporter(const Clock& clock, Log& log, Meter& meter)
      : clock_(clock), log_(log), meter_(meter) {}

  void report(MatchId match_id, std::string_view consequence, std::string_view cause);

  // Runs the work, and returns whether it succeeded. If it throws, the failure is reported.
  bool attempt(MatchId match_id, std::string_view consequence, const auto& work) {
    try {
      work();
      return true;
    } catch (const std::exception& error) {
      report(match_id, consequence, error.what());
      return false;
    }
  }

 private:
  const Clock& clock_;
  Log& log_;
  Meter& meter_;
  std::mutex mutex_;
  Instant period_end_ = Instant::min();
  int lines_left_ = 0;
  std::uint64_t unlogged_ = 0;
};

}  // namespace broadside
