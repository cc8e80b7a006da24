#pragma once

#include <atomic>

#include "server/host/match/tick_schedule.hpp"

namespace broadside {

// Holds one match to its schedule, and reports on how well it keeps to it.
class TickPacer {
 public:
  TickPacer(MatchId match_id, const MatchPlan& plan, std::uint32_t first_tick,
            const Environment& environment);

  const TickSchedule& schedule() const { return schedule_; }

  void begin_tick();
  bool is_late(std::uint32_t tick) const;  // It is more than halfway to an overrun.
  void end_tick(std::uint32_t tick);

  // Any thread may call this one.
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
