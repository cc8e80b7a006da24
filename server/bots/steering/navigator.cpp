#include "server/bots/steering/navigator.hpp"

#include <algorithm>
#include <limits>

#include "server/bots/compass.hpp"

namespace broadside::bots {
namespace {

// A simulated run is long enough for the ship to turn away from an obstacle at its end.
constexpr double trial_radii = 3;
constexpr int trial_steps = 16;
constexpr int trial_spacing_deg = 15;

// The clearance that a ship prefers, beyond its own half length.
constexpr double shore_margin_m = 250;
constexpr double ship_margin_m = 120;

// Other ships' courses are not predicted further ahead than this.
constexpr double traffic_horizon_s = 70;

// The crowding for crossing another ship's keel line. It is high so that a ship that is already too
// close does not cut through as the quickest way out.
constexpr double crossing_crowding = 5;

// Costs are in degrees off the wanted heading. Ships that meet head on both prefer starboard.
constexpr double danger_cost_deg = 400;
constexpr double port_cost_deg = 5;
constexpr double course_change_cost = 0.4;  // The cost of each degree away from the last course.

// The rudder moves in steps, with hysteresis so that it does not oscillate.
constexpr double full_rudder_deg = 10;
constexpr double rudder_step = 0.5;
constexpr double rudder_slack = 0.4;

constexpr double stopped_mps = 1;
constexpr double stuck_after_s = 8;
constexpr double backing_min_s = 20;
constexpr double backing_max_s = 120;

struct CourseTrial {
  double course_deg = 0;
  double danger = 0;      // It is 0 if the ship keeps its preferred clearance.
  bool collides = false;  // Whether the ship hits something in the first half of the run.
};

// Predicts the yaw once the rudder has returned to the center.
double settled_yaw_deg(const ObservedShip& ship) {
  return ship.yaw_deg + ship.yaw_rate_dps * (ship.profile->rudder_shift_s / 2 + 1);
}

// Whether a motion from an offset crosses a keel that reaches this far each way from the origin.
bool crosses_keel(Vec3 offset_m, Vec3 motion_m, Vec3 keel, double reach_m) {
  const double before_m = cross(offset_m, keel).y;
  const double after_m = cross(offset_m + motion_m, keel).y;
  if (before_m * after_m >= 0) return false;
  return std::abs(dot(offset_m + motion_m * (before_m / (before_m - after_m)), keel)) < reach_m;
}

// Evaluates courses against the shores and ships around one ship at one moment.
class CoursePlanner {
 public:
  explicit CoursePlanner(const WorldView& world)
      : chart_(*world.chart),
        own_(world.own),
        half_length_m_(own_.profile->length_m / 2),
        radius_m_(std::max(own_.profile->turning_radius_m, 1.0)),
        speed_mps_(
            std::max({level_length(own_.velocity_mps), own_.profile->speed_max_mps / 4, 1.0})),
        step_m_((trial_radii * radius_m_ + half_length_m_) / trial_steps) {
    for (const auto* ships : {&world.friends, &world.enemies, &world.neutrals}) {
      for (const ObservedShip& ship : *ships) {
        const double reach_m = (speed_mps_ + level_length(ship.velocity_mps)) * traffic_horizon_s;
        if (world.range_m(ship.position_m) < reach_m + contact_distance_m(ship)) {
          traffic_.push_back({&ship, unit(ship.yaw_deg)});
        }
      }
    }
  }

  // Returns the safe course that is nearest to the wanted one, or else the least dangerous.
  CourseTrial best_course(double wanted_deg, double last_deg) const {
    CourseTrial best;
    double best_cost_deg = std::numeric_limits<double>::infinity();
    for (int off_deg = 0; off_deg <= 180; off_deg += trial_spacing_deg) {
      for (const int to_port_deg : {-off_deg, off_deg}) {
        const double course_deg = wanted_deg + to_port_deg;
        const double cost_deg = off_deg + (to_port_deg > 0 ? port_cost_deg : 0) +
                                course_change_cost * std::abs(wrapped_deg(course_deg - last_deg));
        if (cost_deg >= best_cost_deg) continue;
        const CourseTrial trial = simulate_course(course_deg);
        if (cost_deg + trial.danger * danger_cost_deg >= best_cost_deg) continue;
        best = trial;
        best_cost_deg = cost_deg + trial.danger * danger_cost_deg;
        if (off_deg == 0) break;
      }
    }
    return best;
  }

  bool is_anything_alongside() const {
    const auto touches = [&](const NearbyShip& nearby) {
      return level_length(nearby.ship->position_m - own_.position_m) <
             contact_distance_m(*nearby.ship) + ship_margin_m;
    };
    return chart_.clearance_m(own_.position_m, half_length_m_ + shore_margin_m) <
               half_length_m_ + shore_margin_m ||
           std::ranges::any_of(traffic_, touches);
  }

 private:
  struct NearbyShip {
    const ObservedShip* ship;
    Vec3 keel;
  };

  double contact_distance_m(const ObservedShip& other) const {
    return half_length_m_ + other.profile->length_m / 2;
  }

  CourseTrial simulate_course(double course_deg) const {
    const double step_s = step_m_ / speed_mps_;
    const double turn_max_deg = degrees(step_m_ / radius_m_);
    const double swing_max_deg =
        turn_max_deg * step_s / std::max(own_.profile->rudder_shift_s, 1.0);
    double to_go_deg = wrapped_deg(course_deg - own_.yaw_deg);
    double turn_deg = std::clamp(own_.yaw_rate_dps * step_s, -turn_max_deg, turn_max_deg);
    Vec3 from_m = own_.position_m;
    CourseTrial trial{course_deg};
    for (int step = 0; step < trial_steps; ++step) {
      const double last_turn_deg = turn_deg;
      turn_deg =
          approach(turn_deg, std::clamp(to_go_deg / 2, -turn_max_deg, turn_max_deg), swing_max_deg);
      const double turned_deg = (last_turn_deg + turn_deg) / 2;
      const Vec3 run_m = unit(course_deg - to_go_deg + turned_deg / 2) * step_m_;
      const double crowding = std::max(shore_crowding(from_m + run_m),
                                       traffic_crowding(from_m, run_m, step * step_s, step_s));
      trial.danger += crowding * crowding * (1 - 0.5 * step / trial_steps);
      trial.collides = trial.collides || (crowding > 1 && step < trial_steps / 2);
      to_go_deg -= turned_deg;
      from_m = from_m + run_m;
    }
    return trial;
  }

  // Crowding is 0 at the preferred clearance, and 1 where the ship may touch.
  double shore_crowding(Vec3 point_m) const {
    const double preferred_m = half_length_m_ + shore_margin_m;
    return (preferred_m - chart_.clearance_m(point_m, preferred_m)) / shore_margin_m;
  }

  double traffic_crowding(Vec3 from_m, Vec3 run_m, double after_s, double step_s) const {
    double most = 0;
    if (after_s > traffic_horizon_s) return most;
    for (const auto& [ship, keel] : traffic_) {
      const Vec3 offset_m = from_m - (ship->position_m + ship->velocity_mps * after_s);
      const Vec3 motion_m = run_m - ship->velocity_mps * step_s;
      if (crosses_keel(offset_m, motion_m, keel, contact_distance_m(*ship)))
        return crossing_crowding;
      const double closest_m = closest_approach_m(offset_m, motion_m);
      // Hulls are narrow, so ships whose centers pass at half of `contact_distance_m` seldom touch.
      const double half_m = contact_distance_m(*ship) / 2;
      most = std::max(most, 1 - (closest_m - half_m) / (half_m + ship_margin_m));
    }
    return most;
  }

  const Chart& chart_;
  const ObservedShip& own_;
  double half_length_m_;
  double radius_m_;
  double speed_mps_;
  double step_m_;
  std::vector<NearbyShip> traffic_;
};

double rudder_toward(const ObservedShip& ship, double course_deg, double last_rudder) {
  const double to_port_deg =
      wrapped_deg(course_deg - ship.yaw_deg) + ship.yaw_deg - settled_yaw_deg(ship);
  const double rudder = std::clamp(-to_port_deg / full_rudder_deg, -1.0, 1.0);
  if (std::abs(rudder - last_rudder) < rudder_slack) return last_rudder;
  return std::round(rudder / rudder_step) * rudder_step;
}

}  // namespace

Helm Navigator::steer(const WorldView& world, double wanted_deg, double throttle_max) {
  const CoursePlanner planner(world);
  const CourseTrial course =
      planner.best_course(wanted_deg, course_deg_.value_or(world.own.yaw_deg));
  course_deg_ = course.course_deg;

  const bool stuck = is_stuck(world) && planner.is_anything_alongside();
  if (backing_since_s_) {
    const double backed_s = world.time_s - *backing_since_s_;
    if (backed_s > backing_max_s || (backed_s > backing_min_s && (stuck || !course.collides))) {
      backing_since_s_.reset();
      stopped_since_s_.reset();
    }
  } else if (stuck) {
    backing_since_s_ = world.time_s;
    stopped_since_s_.reset();
  }

  rudder_ = rudder_toward(world.own, course.course_deg, rudder_);
  if (backing_since_s_) return {-1, -rudder_};
  return {std::min(course.collides ? 0.5 : 1, throttle_max), rudder_};
}

// A ship that is accelerating or reversing direction stays slow for less than `stuck_after_s`.
bool Navigator::is_stuck(const WorldView& world) {
  if (level_length(world.own.velocity_mps) > stopped_mps) {
    stopped_since_s_.reset();
  } else if (!stopped_since_s_) {
    stopped_since_s_ = world.time_s;
  }
  return stopped_since_s_ && world.time_s - *stopped_since_s_ > stuck_after_s;
}

}  // namespace broadside::bots
