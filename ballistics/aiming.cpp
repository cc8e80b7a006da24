#include "ballistics/aiming.hpp"

#include <algorithm>
#include <numbers>

#include "ballistics/math.hpp"
#include "ballistics/trajectory.hpp"

namespace broadside {
namespace {

constexpr double tolerance_m = 1e-3;

// A trial shot, aimed `lift_rad` above the line of sight. It comes back down through that line
// `carry_m` from the muzzle. As the lift grows from zero, the carry rises to one peak and falls.
struct TrialShot {
  double lift_rad = 0;
  double carry_m = 0;
  Vec3 velocity_mps;
  FlightPoint end;
};

// Works in the vertical plane through muzzle and target, with +X toward the target.
class Solver {
 public:
  Solver(const FlightModel& model, const Gun& gun, double level_m, double rise_m)
      : model_(model),
        muzzle_m_{0, gun.muzzle_m.y, 0},
        speed_mps_(gun.muzzle_speed_mps),
        distance_m_(length({level_m, rise_m, 0})),
        sight_(direction({level_m, rise_m, 0})),
        up_{-sight_.y, sight_.x, 0},
        lift_max_rad_(math::atan2(level_m, rise_m)) {}

  bool hits(const TrialShot& trial) const {
    return std::abs(trial.carry_m - distance_m_) <= tolerance_m;
  }

  // Drag only shortens a shot, so the vacuum solution falls short. The secant method starts there.
  TrialShot solve() const {
    TrialShot shorter;
    double lift_rad = vacuum_lift_rad();
    for (int attempt = 0; attempt < 12 && lift_rad < lift_max_rad_; ++attempt) {
      const TrialShot trial = shoot(lift_rad);
      if (hits(trial)) return trial;
      if (trial.carry_m > distance_m_) return refine_bracket(shorter, trial);
      if (trial.carry_m <= shorter.carry_m) break;
      lift_rad = secant_rad(shorter, trial);
      shorter = trial;
    }
    const TrialShot peak = farthest();
    return peak.carry_m > distance_m_ ? refine_bracket({}, peak) : peak;
  }

  // Finds the longest shot by golden-section search.
  TrialShot farthest() const {
    constexpr double share = std::numbers::phi - 1;
    double low_rad = 0;
    double high_rad = lift_max_rad_;
    TrialShot left = shoot(high_rad * (1 - share));
    TrialShot right = shoot(high_rad * share);
    for (int attempt = 0; attempt < 28; ++attempt) {
      if (left.carry_m < right.carry_m) {
        low_rad = left.lift_rad;
        left = right;
        right = shoot(low_rad + (high_rad - low_rad) * share);
      } else {
        high_rad = right.lift_rad;
        right = left;
        left = shoot(high_rad - (high_rad - low_rad) * share);
      }
    }
    return left.carry_m < right.carry_m ? right : left;
  }

 private:
  TrialShot shoot(double lift_rad) const {
    const auto [sin, cos] = math::sin_cos(lift_rad);
    const Vec3 velocity_mps = (sight_ * cos + up_ * sin) * speed_mps_;
    const FlightPoint end = fly_to_plane(model_, {muzzle_m_, velocity_mps}, muzzle_m_, up_);
    // A shot that expires in the air gets a negative carry, which falls as the lift rises.
    const bool expired = end.time_s >= model_.lifetime_s;
    return {lift_rad, expired ? -1 - lift_rad : dot(end.state.position_m - muzzle_m_, sight_),
            velocity_mps, end};
  }

  double vacuum_lift_rad() const {
    const double sin = sight_.y + model_.air.atmosphere.gravity_mps2 * distance_m_ * sight_.x *
                                      sight_.x / (speed_mps_ * speed_mps_);
    if (sin >= 1) return lift_max_rad_;
    return (math::atan2(sin, std::sqrt(1 - sin * sin)) - math::atan2(sight_.y, sight_.x)) / 2;
  }

  double secant_rad(const TrialShot& a, const TrialShot& b) const {
    return b.lift_rad +
           (distance_m_ - b.carry_m) * (b.lift_rad - a.lift_rad) / (b.carry_m - a.carry_m);
  }

  // Uses false position, and bisects on every third trial so that a flat peak cannot stall it.
  TrialShot refine_bracket(TrialShot shorter, TrialShot longer) const {
    for (int attempt = 1; attempt < 100; ++attempt) {
      const TrialShot trial = shoot(attempt % 3 == 0 ? (shorter.lift_rad + longer.lift_rad) / 2
                                                     : secant_rad(shorter, longer));
      if (hits(trial)) return trial;
      (trial.carry_m < distance_m_ ? shorter : longer) = trial;
    }
    return longer;
  }

  const FlightModel& model_;
  Vec3 muzzle_m_;
  double speed_mps_;
  double distance_m_;
  Vec3 sight_;
  Vec3 up_;              // Perpendicular to the line of sight.
  double lift_max_rad_;  // The lift that points straight up.
};

}  // namespace

AimSolution aim_at(const FlightModel& model, const Gun& gun, Vec3 target_m) {
  const Vec3 offset_m = target_m - gun.muzzle_m;
  // A target straight above or below has no bearing, so it is moved slightly to the side.
  const double level_m = std::max(level_length(offset_m), tolerance_m / 2);
  const Vec3 bearing =
      level_length(offset_m) > 0 ? direction({offset_m.x, 0, offset_m.z}) : Vec3{0, 0, 1};
  const auto to_world = [&](Vec3 v) { return bearing * v.x + Vec3{0, v.y, 0}; };

  const Solver solver(model, gun, level_m, offset_m.y);
  const TrialShot shot = solver.solve();
  const Vec3 foot_m{gun.muzzle_m.x, 0, gun.muzzle_m.z};
  return {.in_range = solver.hits(shot),
          .aim_point_m = target_m,
          .velocity_mps = to_world(shot.velocity_mps),
          .elevation_deg = degrees(math::atan2(shot.velocity_mps.y, shot.velocity_mps.x)),
          .flight_s = shot.end.time_s,
          .arrival = {foot_m + to_world(shot.end.state.position_m),
                      to_world(shot.end.state.velocity_mps)}};
}

// Each iteration shrinks the error by about the ratio of the target's speed to the shell's. One
// that is out of range costs as much as ten in range, so the search stops at the third of those.
AimSolution aim_ahead(const FlightModel& model, const Gun& gun, Vec3 target_m,
                      Vec3 target_velocity_mps, double time_scale) {
  AimSolution solution = aim_at(model, gun, target_m);
  int misses = 0;
  for (int round = 0; round < 40; ++round) {
    if (!solution.in_range && ++misses == 3) break;
    const Vec3 ahead_m = target_m + target_velocity_mps * (solution.flight_s / time_scale);
    if (length(ahead_m - solution.aim_point_m) < 10 * tolerance_m) return solution;
    solution = aim_at(model, gun, ahead_m);
  }
  solution.in_range = false;  // The target outruns the shell.
  return solution;
}

double fall_deg(Vec3 velocity_mps) {
  return degrees(math::atan2(-velocity_mps.y, level_length(velocity_mps)));
}

double range_max_m(const FlightModel& model, double muzzle_speed_mps) {
  return Solver(model, {{}, muzzle_speed_mps}, 1, 0).farthest().carry_m;
}

}  // namespace broadside
