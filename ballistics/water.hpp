#pragma once

#include "ballistics/shell_model.hpp"

namespace broadside {

// A shell's path under water. It is straight, ignores gravity, and loses the same share of its
// speed with every meter. Times are shell time since the start of the run.
class WaterRun {
 public:
  WaterRun(const ShellModel& shell, const FlightState& start);

  FlightState state(double time_s) const;

  // The time at which it reaches the surface, or infinity if it never does.
  double surfaces_s() const;

 private:
  FlightState start_;
  double drag_per_m_;
};

}  // namespace broadside
