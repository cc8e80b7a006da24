#pragma once

#include <atomic>
#include <cstdint>

#include "server/base/environment.hpp"
#include "server/host/settings.hpp"

namespace broadside {

// When one match's ticks and flushes are due. Deadlines are counted from one origin, so lateness
// never adds up.
class TickSchedule {
 public:
  // A match that is later than this gives the time up, where it would otherwise race to catch up.
  static constexpr double lateness_max_s = 0.25;

  // It begins within one flush of `now`, out of step with the matches of neighboring ids.
  TickSchedule(const MatchPlan& plan, MatchId match_id, Instant now);

  // A tick runs when the span that it covers is over, so that no event lies in the future.
  Instant due(std::uint32_t tick) const;

  bool flushes_after(std::uint32_t tick) const;

  // Moves the origin if the tick is too late. Returns the seconds given up.
  double give_up_lost_time(std::uint32_t tick, Instant now);

  // Any thread may call this one.
  double match_time_s(Instant now) const;

 private:
  double tick_hz_;
  double flush_hz_;
  std::atomic<Instant> origin_;
};

}  // namespace broadside
