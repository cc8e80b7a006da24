#include "server/battle/movement/ship_movement.hpp"

#include <utility>

#include "ballistics/math.hpp"
#include "server/battle/gunnery/turrets.hpp"
#include "server/battle/movement/border.hpp"
#include "server/battle/movement/helm.hpp"
#include "server/battle/movement/wreck.hpp"

namespace broadside {
namespace {

void keep_within_border(const Ship& ship, Pose& pose, const TickContext& context) {
  if (ship.drift || context.map() == nullptr) return;
  pose.position_m = within_border(*context.map(), pose.position_m);
}

void update_velocity(Ship& ship, const Pose& start, const TickContext& context) {
  ship.velocity_mps = (ship.pose.position_m - start.position_m) / context.tick_s();
  ship.yaw_rate_rad_per_s = (ship.pose.yaw_rad - start.yaw_rad) / context.tick_s();
}

void apply_pose(Ship& ship, const PoseShip& goal, const TickContext& context) {
  update_velocity(ship, std::exchange(ship.pose, goal.pose), context);
  // The whole pose is now the director's.
  if (ship.drift) ship.list_rad = ship.trim_rad = ship.settling_m = 0;
  for (std::size_t i = 0; i < goal.turret_turns_rad.size(); ++i) {
    ship.turrets[i].turn_rad = goal.turret_turns_rad[i];
  }
}

}  // namespace

void ShipMovement::pose(Ship& ship, PoseShip command, const TickContext& context) {
  const double jump_rad = radians(context.rules().teleport_deg);
  // Each angle takes the short way round. Returns whether that is too long even so.
  const auto unwind = [&](double& goal_rad, double now_rad) {
    goal_rad = nearest_turn_rad(goal_rad, now_rad);
    return std::abs(goal_rad - now_rad) > jump_rad;
  };
  if (!ship.drift) {
    const Vec3 place_m = command.pose.position_m;
    command.pose = {{place_m.x, ship.pose.position_m.y, place_m.z},
                    command.pose.yaw_rad,
                    ship.pose.pitch_rad,
                    ship.pose.roll_rad};
  }
  keep_within_border(ship, command.pose, context);
  command.teleport |=
      length(command.pose.position_m - ship.pose.position_m) > context.rules().teleport_m;
  for (const auto angle : {&Pose::yaw_rad, &Pose::pitch_rad, &Pose::roll_rad}) {
    command.teleport |= unwind(command.pose.*angle, ship.pose.*angle);
  }
  if (command.teleport) ship.pose = command.pose;
  for (std::size_t i = 0; i < command.turret_turns_rad.size(); ++i) {
    double& goal_rad = command.turret_turns_rad[i];
    double& turn_rad = ship.turrets[i].turn_rad;
    if (unwind(goal_rad, turn_rad) || command.teleport) turn_rad = goal_rad;
  }
  if (ship.drift) ship.drift = command.drift;
  goals_[ship.id] = std::move(command);
}

std::span<const ArmorCollider> ShipMovement::move(const TickContext& context) {
  starts_.clear();
  with_armor_.clear();
  for (Ship& ship : context.state.ships) {
    starts_.push_back(ship.pose);
    for (TurretState& turret : ship.turrets) turret.last_turn_rad = turret.turn_rad;
    if (ship.sunk) {
      if (is_going_down(ship, context)) {
        with_armor_.push_back(&ship);
        move_wreck(ship, context);
      }
      update_velocity(ship, starts_.back(), context);
      continue;
    }
    with_armor_.push_back(&ship);
    const auto goal = goals_.find(ship.id);
    goal != goals_.end() ? apply_pose(ship, goal->second, context) : move_ship(ship, context);
  }
  collisions_.resolve(starts_, context);

  std::erase_if(colliders_, [&](const ArmorCollider& collider) {
    return !std::ranges::binary_search(with_armor_, collider.ship_id(), {}, &Ship::id);
  });
  for (std::size_t i = 0; i < with_armor_.size(); ++i) {
    Ship& ship = *with_armor_[i];
    const ShipClass& ship_class = context.class_of(ship);
    const Pose& start = starts_[context.state.index_of(ship.id)];
    keep_within_border(ship, ship.pose, context);
    if (!ship.drift) update_velocity(ship, start, context);

    // A restored state can have other ships than the last tick had.
    if (i < colliders_.size() &&
        (colliders_[i].ship_id() != ship.id || &colliders_[i].ship_class() != &ship_class)) {
      colliders_.erase(colliders_.begin() + static_cast<std::ptrdiff_t>(i), colliders_.end());
    }
    if (i == colliders_.size()) colliders_.emplace_back(ship.id, ship_class, start, start, 0, 0);
    ArmorCollider& collider = colliders_[i];
    collider.move(start, ship.pose, context.tick_start_s(), context.tick_end_s());
    if (!ship.sunk) {
      const std::size_t posed =
          goals_.contains(ship.id) ? goals_[ship.id].turret_turns_rad.size() : 0;
      train_turrets(ship, ship_class, collider.frame_at(context.tick_end_s()), context.tick_s(),
                    posed);
    }
    collider.set_turret_states(ship.turrets);
  }
  goals_.clear();
  return colliders_;
}

}  // namespace broadside
