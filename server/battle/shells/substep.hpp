#pragma once

#include <cmath>
#include <cstdint>

#include "server/battle/settings.hpp"

namespace broadside {

// The time in which each shell covers one straight segment: a tick, or an equal part of one where a
// tick would be more than 0.1 s of shell time. Its times are match time.
class Substep {
 public:
  // Constructs the first substep of a tick.
  Substep(const BattleSettings& settings, std::uint32_t tick)
      : tick_hz_(settings.tick_hz),
        time_scale_(settings.time_scale),
        per_tick_(std::ceil(settings.time_scale / (settings.tick_hz * shell_time_max_s) - 1e-9)) {
    begin_tick(tick);
  }

  void begin_tick(std::uint32_t tick) {
    number_ = tick * per_tick_;
    start_s_ = later_s(0);
    end_s_ = later_s(1);
  }

  void next() {
    ++number_;
    start_s_ = end_s_;
    end_s_ = later_s(1);
  }

  double start_s() const { return start_s_; }
  double end_s() const { return end_s_; }
  double per_s() const { return tick_hz_ * per_tick_; }
  double time_scale() const { return time_scale_; }

  // The start time of the substep that is `count` after this one. A division by 1 would take as
  // long as any other.
  double later_s(int count) const {
    return (per_tick_ == 1 ? number_ + count : (number_ + count) / per_tick_) / tick_hz_;
  }

 private:
  static constexpr double shell_time_max_s = 0.1;

  double tick_hz_;
  double time_scale_;
  double per_tick_;
  double number_ = 0;
  double start_s_ = 0;
  double end_s_ = 0;
};

}  // namespace broadside
