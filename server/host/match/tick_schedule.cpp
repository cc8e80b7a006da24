#include "server/host/match/tick_schedule.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace broadside {
namespace {

// Waking a thread costs about as much as an idle tick, so matches are grouped into time slots.
constexpr double slot_max_s = 0.007;

// Multiples of the golden ratio spread any number of matches evenly over the flush interval.
Instant staggered_origin(double tick_hz, double flush_hz, MatchId match_id, Instant now) {
  const double slot_hz = tick_hz * std::ceil(1 / (tick_hz * slot_max_s));
  const double now_s = to_seconds(now.time_since_epoch());
  const double flushes = match_id * std::numbers::phi - now_s * flush_hz;
  const double origin_s = now_s + (flushes - std::floor(flushes)) / flush_hz;
  return Instant(from_seconds(std::floor(origin_s * slot_hz) / slot_hz));
}

}  // namespace

TickSchedule::TickSchedule(const MatchPlan& plan, MatchId match_id, Instant now)
    : tick_hz_(plan.battle.tick_hz),
      flush_hz_(plan.flush_hz),
      origin_(staggered_origin(tick_hz_, flush_hz_, match_id, now)) {}

Instant TickSchedule::due(std::uint32_t tick) const {
  return origin_.load() + from_seconds((tick + 1.0) / tick_hz_);
}

bool TickSchedule::flushes_after(std::uint32_t tick) const {
  const auto flushes_in = [&](double ticks) {
    return std::floor(ticks * (flush_hz_ / tick_hz_) + 1e-6);
  };
  return flushes_in(tick + 1.0) > flushes_in(tick);
}

double TickSchedule::skip_lost_time(std::uint32_t tick, Instant now) {
  const double late_s = to_seconds(now - due(tick));
  if (late_s <= lateness_max_s) return 0;
  // Skipping whole flush intervals keeps matches staggered after they were all delayed together.
  const double lost_s = std::ceil(late_s * flush_hz_) / flush_hz_;
  origin_ = origin_.load() + from_seconds(lost_s);
  return lost_s;
}

double TickSchedule::match_time_s(Instant now) const {
  return std::max(0.0, to_seconds(now - origin_.load()));
}

}  // namespace broadside
