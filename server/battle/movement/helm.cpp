#include "server/battle/movement/helm.hpp"

#include "ballistics/math.hpp"
#include "server/battle/damage/modules.hpp"
#include "server/battle/effects/effects.hpp"
#include "server/battle/movement/border.hpp"

namespace broadside {
namespace {

// The share of its speed that a ship's engines and the water in it leave it.
double speed_share(const Ship& ship, const ShipClass& ship_class, const Rules& rules) {
  const double engines_out = 1 - working_share(ship, ship_class, CompartmentKind::engine);
  return (1 - engines_out * (1 - rules.engines_out_speed_share)) *
         std::max(0.0, 1 - rules.flooding_slowdown * ship.flooded_share) *
         modifiers_of(ship).speed_scale;
}

// Yaw turns the bow to port. The border turns a ship even if its steering is gone.
double yaw_rate_rad_per_s(const Ship& ship, double ordered_mps, const TickContext& context) {
  const double wash_mps = ordered_mps * context.rules().steerage_share;
  const double flow_mps = std::abs(wash_mps) > std::abs(ship.speed_mps) ? wash_mps : ship.speed_mps;
  const double rate_max = flow_mps / context.class_of(ship).handling.turning_radius_m;
  const Map* const map = context.map();
  const double zone_m = context.rules().border_zone_m;
  if (map != nullptr && !map->holds(ship.pose.position_m, zone_m + 1)) {
    const Vec3 course =
        CoordinateFrame({.yaw_rad = ship.pose.yaw_rad}).bow() * std::copysign(1.0, flow_mps);
    if (const auto turn = turn_from_border(*map, ship.pose.position_m, course, zone_m)) {
      return *turn * std::abs(rate_max);
    }
  }
  return -ship.rudder_position * rate_max;
}

Drift motion_from_helm(Ship& ship, const TickContext& context) {
  const ShipClass& ship_class = context.class_of(ship);
  const Handling& handling = ship_class.handling;
  const double tick_s = context.tick_s();
  const double steering = working_share(ship, ship_class, CompartmentKind::steering);
  ship.rudder_position =
      approach(ship.rudder_position, ship.rudder, steering * tick_s / handling.rudder_shift_s);
  const double ordered_mps =
      steady_speed_mps(handling, ship.throttle) * speed_share(ship, ship_class, context.rules());
  const double goal_mps =
      ordered_mps * (1 - handling.turn_speed_loss_share * std::abs(ship.rudder_position));
  ship.speed_mps = approach(ship.speed_mps, goal_mps, handling.acceleration_mps2 * tick_s);
  // It reaches exactly 0, since denormal numbers are slow.
  ship.sway_mps =
      approach(ship.sway_mps, 0,
               (std::abs(ship.sway_mps) + 0.01) * context.rules().sway_fade_per_s * tick_s);

  // The heading halfway through the tick keeps the ship on its circle.
  const double yaw_rate = yaw_rate_rad_per_s(ship, ordered_mps, context);
  const math::SinCos heading = math::sin_cos(ship.pose.yaw_rad + yaw_rate * tick_s / 2);
  return {Vec3{heading.sin, 0, heading.cos} * ship.speed_mps +
              Vec3{heading.cos, 0, -heading.sin} * ship.sway_mps,
          yaw_rate};
}

// A ship that turns to starboard leans to port, which is a negative roll.
double steady_heel_rad(const Ship& ship, const Handling& handling) {
  if (ship.drift || handling.speed_max_mps == 0) return 0;
  const double turning_mps = handling.speed_max_mps * (1 - handling.turn_speed_loss_share);
  const double share = std::abs(ship.speed_mps) < turning_mps ? ship.speed_mps / turning_mps : 1;
  return -radians(handling.heel_deg) * ship.rudder_position * share * share;
}

// Moves one part of a ship's roll toward its goal.
void lean(Ship& ship, double& part_rad, double goal_rad, double change_max_rad) {
  const double next_rad = approach(part_rad, goal_rad, change_max_rad);
  ship.pose.roll_rad += next_rad - part_rad;
  part_rad = next_rad;
}

}  // namespace

double steady_speed_mps(const Handling& handling, double throttle) {
  return handling.speed_max_mps * throttle * (throttle < 0 ? handling.astern_share : 1);
}

void move_ship(Ship& ship, const TickContext& context) {
  if (!ship.drift && context.state.progress.is_before_start()) return;
  const double tick_s = context.tick_s();
  const Drift motion = ship.drift ? *ship.drift : motion_from_helm(ship, context);
  ship.velocity_mps = motion.velocity_mps;
  ship.yaw_rate_rad_per_s = motion.yaw_rate_rad_per_s;
  ship.pose.position_m = ship.pose.position_m + motion.velocity_mps * tick_s;
  ship.pose.yaw_rad += motion.yaw_rate_rad_per_s * tick_s;

  const Rules& rules = context.rules();
  lean(ship, ship.list_rad, ship.list_goal_rad, radians(rules.list_rate_dps) * tick_s);
  // The waterline is found once a second, and the ship eases toward it.
  const auto ease = [&](double& part, double goal) {
    const double before = part;
    part = approach(part, goal, (2 * std::abs(goal - part) + 1e-4) * tick_s);
    return part - before;
  };
  ship.pose.position_m.y -= ease(ship.settling_m, ship.settling_goal_m);
  ship.pose.pitch_rad += ease(ship.trim_rad, ship.trim_goal_rad);
  // A collision can stop a ship at once, but its heel still changes gradually.
  constexpr double heel_rate_max_dps = 5;
  lean(ship, ship.heel_rad, steady_heel_rad(ship, context.class_of(ship).handling),
       radians(heel_rate_max_dps) * tick_s);
}

}  // namespace broadside
