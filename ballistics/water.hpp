#pragma once

#include "ballistics/shell_model.hpp"

namespace broadside {

// A shell's run under water: straight, with no gravity, its speed falling by the same share with
// every meter. Times are shell time since the run's start.
class WaterRun {
 public:
  WaterRun(const ShellModel& shell, const FlightState& start);

  FlightState state(double time_s) const;

  // When it reaches the surface; infinite if it never does.
  double surfaces_s() const;

 private:
  FlightState start_;
  double drag_per_m_;
};

}  // namespace broadside
