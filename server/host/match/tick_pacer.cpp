#include "server/host/match/tick_pacer.hpp"

#include <fmt/core.h>

namespace broadside {
namespace {

// An overloaded server skips time in every match several times a second, which would flood the log.
constexpr std::chrono::seconds lateness_warning_interval{10};

constexpr std::chrono::seconds stall_timeout{5};

}  // namespace

TickPacer::TickPacer(MatchId match_id, const MatchPlan& plan, std::uint32_t first_tick,
                     const Environment& environment)
    : match_id_(match_id),
      has_clock_(plan.kind != MatchKind::stepped),
      environment_(environment),
      schedule_(plan, match_id,
                environment.clock.now() - from_seconds(plan.battle.time_s(first_tick))),
      tick_began_(environment.clock.now()) {}

void TickPacer::begin_tick() { tick_began_ = environment_.clock.now(); }

bool TickPacer::is_late(std::uint32_t tick) const {
  const Instant now = environment_.clock.now();
  return now - schedule_.due(tick) > schedule_.due(tick + 1) - now;
}

void TickPacer::end_tick(std::uint32_t tick) {
  Meter& meter = environment_.meter;
  meter.count(Counter::ticks, 1);
  if (!has_clock_) return;
  const Instant began = tick_began_;
  const Instant now = environment_.clock.now();
  meter.record_tick(to_seconds(now - began),
                    std::max(0.0, to_seconds(began - schedule_.due(tick))));
  if (now > schedule_.due(tick + 1)) meter.count(Counter::tick_overruns, 1);

  const double lost_s = schedule_.skip_lost_time(tick + 1, now);
  if (lost_s == 0 || now < next_warning_) return;
  next_warning_ = now + lateness_warning_interval;
  environment_.log.write(
      LogLevel::warning, {match_id_},
      fmt::format("fell {:.1f} s behind, and skipped that time; the machine is overloaded",
                  lost_s));
}

bool TickPacer::is_stalled() const {
  return has_clock_ && environment_.clock.now() - tick_began_.load() > stall_timeout;
}

}  // namespace broadside
