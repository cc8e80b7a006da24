#pragma once

#include <optional>

#include "server/bots/perception/world_view.hpp"

namespace broadside::bots {

struct Helm {
  double throttle = 0;
  double rudder = 0;  // From -1, hard to port, to 1.
};

// Steers as near to a wanted heading as shores, the border and other ships allow. It simulates each
// candidate heading, including the turn, and assumes that other ships hold their courses.
class Navigator {
 public:
  // Call it about once a second. The rudder moves in steps, so a ship on course needs no orders.
  Helm steer(const WorldView& world, double wanted_deg, double throttle_max = 1);

 private:
  bool is_stuck(const WorldView& world);

  std::optional<double> course_deg_;  // The course that was last chosen.
  double rudder_ = 0;                 // The rudder for going ahead. It is inverted when backing.
  std::optional<double> stopped_since_s_;
  std::optional<double> backing_since_s_;
};

}  // namespace broadside::bots
