#include "server/battle/movement/ship_movement.hpp"

#include <utility>

#include "ballistics/math.hpp"
#include "server/battle/gunnery/turrets.hpp"
#include "server/battle/movement/border.hpp"
#include "server/battle/movement/helm.hpp"

namespace broadside {
namespace {

void keep_within_border(const Ship& ship, Pose& pose, const Books& books) {
  if (ship.drift || books.map() == nullptr) return;
  pose.position_m = within_border(*books.map(), pose.position_m);
}

void note_motion(Ship& ship, const Pose& start, const Books& books) {
  ship.velocity_mps = (ship.pose.position_m - start.position_m) / books.tick_s();
  ship.yaw_rate_rad_per_s = (ship.pose.yaw_rad - start.yaw_rad) / books.tick_s();
}

void take_pose(Ship& ship, const PoseShip& goal, const Books& books) {
  note_motion(ship, std::exchange(ship.pose, goal.pose), books);
  if (ship.drift) ship.list_rad = 0;  // The whole roll is now the director's.
  for (std::size_t i = 0; i < goal.turret_turns_rad.size(); ++i) {
    ship.turrets[i].turn_rad = goal.turret_turns_rad[i];
  }
}

}  // namespace

void FleetMotion::pose(Ship& ship, PoseShip command, const Books& books) {
  const double jump_rad = radians(books.rules().teleport_deg);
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
  keep_within_border(ship, command.pose, books);
  command.teleport |=
      length(command.pose.position_m - ship.pose.position_m) > books.rules().teleport_m;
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

std::span<const Body> FleetMotion::move(const Books& books) {
  starts_.clear();
  afloat_.clear();
  for (Ship& ship : books.state.ships) {
    starts_.push_back(ship.pose);
    for (TurretState& turret : ship.turrets) turret.last_turn_rad = turret.turn_rad;
    if (ship.sunk) {
      note_motion(ship, ship.pose, books);
      continue;
    }
    afloat_.push_back(&ship);
    const auto goal = goals_.find(ship.id);
    goal != goals_.end() ? take_pose(ship, goal->second, books) : move_ship(ship, books);
  }
  collisions_.resolve(starts_, books);

  std::erase_if(bodies_, [&](const Body& body) {
    return !std::ranges::binary_search(afloat_, body.ship_id(), {}, &Ship::id);
  });
  for (std::size_t i = 0; i < afloat_.size(); ++i) {
    Ship& ship = *afloat_[i];
    const ShipClass& ship_class = books.class_of(ship);
    const Pose& start = starts_[ship.id - 1];
    keep_within_border(ship, ship.pose, books);
    if (!ship.drift) note_motion(ship, start, books);

    // A new ship has the highest id, so it comes after those that have a body.
    if (i == bodies_.size()) bodies_.emplace_back(ship.id, ship_class, start, start, 0, 0);
    Body& body = bodies_[i];
    body.move(start, ship.pose, books.tick_start_s(), books.tick_end_s());
    if (!goals_.contains(ship.id) || goals_[ship.id].turret_turns_rad.empty()) {
      train_turrets(ship, ship_class, body.frame_at(books.tick_end_s()), books.tick_s());
    }
    body.swing(ship.turrets);
  }
  goals_.clear();
  return bodies_;
}

}  // namespace broadside
