#include "server/battle/helm.hpp"

#include <algorithm>

#include "ballistics/math.hpp"
#include "server/battle/modules.hpp"

namespace broadside {
namespace {

double approach(double value, double goal, double change_max) {
  return std::clamp(goal, value - change_max, value + change_max);
}

// The share of its speed that a ship's engines and the water in it leave it.
double speed_share(const Ship& ship, const ShipClass& ship_class, const Rules& rules) {
  const double engines_out = 1 - working_share(ship, ship_class, CompartmentKind::engine);
  return (1 - engines_out * (1 - rules.engines_out_speed_share)) *
         std::max(0.0, 1 - rules.flooding_slowdown * ship.flooded_share);
}

Drift answer_helm(Ship& ship, const ShipClass& ship_class, const Rules& rules, double tick_s) {
  const Handling& handling = ship_class.handling;
  const double goal_mps =
      steady_speed_mps(handling, ship.throttle) * speed_share(ship, ship_class, rules);
  ship.speed_mps = approach(ship.speed_mps, goal_mps, handling.acceleration_mps2 * tick_s);
  const double steering = working_share(ship, ship_class, CompartmentKind::steering);
  ship.rudder_position =
      approach(ship.rudder_position, ship.rudder, steering * tick_s / handling.rudder_shift_s);
  // Yaw turns the bow to port. The heading halfway through the tick keeps the ship on its circle.
  const double yaw_rate = -ship.rudder_position * ship.speed_mps / handling.turning_radius_m;
  const math::SinCos heading = math::sin_cos(ship.pose.yaw_rad + yaw_rate * tick_s / 2);
  return {Vec3{heading.sin, 0, heading.cos} * ship.speed_mps, yaw_rate};
}

}  // namespace

double steady_speed_mps(const Handling& handling, double throttle) {
  return handling.speed_max_mps * throttle * (throttle < 0 ? handling.astern_share : 1);
}

void move_ship(Ship& ship, const ShipClass& ship_class, const Rules& rules, double tick_s) {
  const Drift motion = ship.sunk    ? Drift{}
                       : ship.drift ? *ship.drift
                                    : answer_helm(ship, ship_class, rules, tick_s);
  ship.velocity_mps = motion.velocity_mps;
  ship.yaw_rate_rad_per_s = motion.yaw_rate_rad_per_s;
  ship.pose.position_m = ship.pose.position_m + motion.velocity_mps * tick_s;
  ship.pose.yaw_rad += motion.yaw_rate_rad_per_s * tick_s;

  const double list_rad =
      approach(ship.list_rad, ship.list_goal_rad, radians(rules.list_rate_dps) * tick_s);
  ship.pose.roll_rad += list_rad - ship.list_rad;
  ship.list_rad = list_rad;
}

}  // namespace broadside
