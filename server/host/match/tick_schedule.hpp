#pragma once

#include <atomic>
#include <cstdint>

#include "server/base/environment.hpp"
#include "server/host/settings.hpp"

namespace broadside {

// Computes when one match's ticks and flushes are due. Deadlines are measured from one origin, so
// lateness does not accumulate.
class TickSchedule {
 public:
  // A match that is later than this skips the lost time instead of catching up.
  static constexpr double lateness_max_s = 0.25;

  // The schedule starts within one flush of `now`, staggered by match id.
  TickSchedule(const MatchPlan& plan, MatchId match_id, Instant now);

  // A tick is due at the end of the interval that it simulates, so no event lies in the future.
  Instant due(std::uint32_t tick) const;

  bool flushes_after(std::uint32_t tick) const;

  // Moves the origin if the tick is too late. Returns the seconds skipped.
  double skip_lost_time(std::uint32_t tick, Instant now);

  // This is thread-safe.
  double match_time_s(Instant now) const;

 private:
  double tick_hz_;
  double flush_hz_;
  std::atomic<Instant> origin_;
};

}  // namespace broadside
