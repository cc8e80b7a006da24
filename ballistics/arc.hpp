#pragma once

#include <algorithm>

#include "ballistics/flight.hpp"

namespace broadside {

// The cubic that joins two states of a flight. Between steps, this is what the shell's path is.
// Places on it are given as the share of its duration that has passed.
class Arc {
 public:
  Arc(const FlightState& start, const FlightState& end, double duration_s)
      : start_(start), end_(end), duration_s_(duration_s) {
    const Vec3 chord = end.position_m - start.position_m;
    lead_ = start.velocity_mps * duration_s - chord;
    trail_ = end.velocity_mps * duration_s - chord;
  }

  // The ends come back to the last bit, so that a chain of arcs has no gaps.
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

  // Nor is any lower than that point by more than this. Gravity bends an arc upward from its chord.
  double dip_m() const { return std::max({0.0, -lead_.y, trail_.y}) / 4; }

  // Where it comes down through a plane, given a share at which it is not yet below and a later one
  // at which it is.
  double meet_plane(Vec3 point_m, Vec3 up, double above, double below) const;

 private:
  FlightState start_;
  FlightState end_;
  double duration_s_;
  Vec3 lead_;   // How far the tangent at the start departs from the chord.
  Vec3 trail_;  // The same at the end.
};

}  // namespace broadside
