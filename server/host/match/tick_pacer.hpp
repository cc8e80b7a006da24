#pragma once

#include <atomic>

#include "server/host/match/tick_schedule.hpp"

namespace broadside {

// Keeps one match on its schedule, and reports its timing to the meter and the log.
class TickPacer {
 public:
  TickPacer(MatchId match_id, const MatchPlan& plan, std::uint32_t first_tick,
            const Environment& environment);

  const TickSchedule& schedule() const { return schedule_; }

  void begin_tick();
  // Returns whether more than half of the tick's interval has passed since it was due.
  bool is_late(std::uint32_t tick) const;
  void end_tick(std::uint32_t tick);

  // This is thread-safe.
  bool is_stalled() const;

 private:
  const MatchId match_id_;
  const bool has_clock_;
  const Environment& environment_;
  TickSchedule schedule_;
  std::atomic<Instant> tick_began_;
  Instant next_warning_;
};

}  // namespace broadside
