#pragma once

#include <algorithm>

#include "ballistics/flight.hpp"

namespace broadside {

// The cubic that joins two states of a flight. It defines the shell's path between steps. A point
// on it is given as the share of its duration that has passed.
class Arc {
 public:
  Arc(const FlightState& start, const FlightState& end, double duration_s)
      : start_(start), end_(end), duration_s_(duration_s) {
    const Vec3 chord = end.position_m - start.position_m;
    lead_ = start.velocity_mps * duration_s - chord;
    trail_ = end.velocity_mps * duration_s - chord;
  }

  // The endpoints are reproduced exactly, so that a chain of arcs has no gaps.
  Vec3 position_m(double share) const {
    if (share >= 1) return end_.position_m;
    const double rest = 1 - share;
    return mix(start_.position_m, end_.position_m, share) +
           (lead_ * rest - trail_ * share) * (share * rest);
  }

  Vec3 velocity_mps(double share) const {
    if (duration_s_ == 0) return start_.velocity_mps;
    // This form divides only the cubic's small term by the duration, which may be tiny.
    const Vec3 bulge = (lead_ + trail_) * (3 * share * (1 - share) / duration_s_);
    return mix(start_.velocity_mps, end_.velocity_mps, share) - bulge;
  }

  FlightState state(double share) const { return {position_m(share), velocity_mps(share)}; }

  // No point of the arc is farther than this, on each axis, from the chord's point at that share.
  Vec3 sag_m() const {
    const auto most = [](double a, double b) { return std::max(std::abs(a), std::abs(b)) / 4; };
    return {most(lead_.x, trail_.x), most(lead_.y, trail_.y), most(lead_.z, trail_.z)};
  }

  // No point of the arc is more than this below the chord. Gravity bends an arc above its chord.
  double dip_m() const { return std::max({0.0, -lead_.y, trail_.y}) / 4; }

  // Returns the share at which the arc descends through a plane. It must not be below the plane at
  // the share `above`, and must be below it at the later share `below`.
  double meet_plane(Vec3 point_m, Vec3 up, double above, double below) const;

 private:
  FlightState start_;
  FlightState end_;
  double duration_s_;
  Vec3 lead_;   // How far the tangent at the start departs from the chord.
  Vec3 trail_;  // How far the tangent at the end departs from the chord.
};

}  // namespace broadside
