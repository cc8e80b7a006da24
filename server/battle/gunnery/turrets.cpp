#include "server/battle/gunnery/turrets.hpp"

#include <array>

#include "ballistics/math.hpp"

namespace broadside {
namespace {

double turn_onto_rad(const Turret& turret, Vec3 target_in_ship_m) {
  const Vec3 sight_m = target_in_ship_m - turret.pivot_m;
  return math::atan2(sight_m.x, sight_m.z) - turret.rest_rad;
}

double goal_rad(const Turret& turret, double turn_rad, double onto_rad) {
  if (!turret.arc) return nearest_turn_rad(onto_rad, turn_rad);
  const auto [from_rad, to_rad] = *turret.arc;
  return std::clamp(nearest_turn_rad(onto_rad, (from_rad + to_rad) / 2), from_rad, to_rad);
}

}  // namespace

bool is_in_action(const Turret& turret, const Ship& ship) {
  return !ship.may_have_damage_effects || !turret.module ||
         ship.compartments[*turret.module].module == ModuleState::working;
}

double off_target_rad(const Turret& turret, double turn_rad, Vec3 target_in_ship_m) {
  return std::abs(nearest_turn_rad(turn_onto_rad(turret, target_in_ship_m) - turn_rad, 0));
}

bool can_bear(const Turret& turret, Vec3 target_in_ship_m) {
  if (!turret.arc) return true;
  const auto [from_rad, to_rad] = *turret.arc;
  const double middle_rad = (from_rad + to_rad) / 2;
  return is_within(nearest_turn_rad(turn_onto_rad(turret, target_in_ship_m), middle_rad), from_rad,
                   to_rad);
}

void train_turrets(Ship& ship, const ShipClass& ship_class, const CoordinateFrame& frame,
                   double tick_s, std::size_t posed) {
  // The bearings of a few turrets are worked out together.
  constexpr std::size_t batch_size = 8;
  for (std::size_t next = posed; next < ship.turrets.size();) {
    std::array<std::size_t, batch_size> indices{};
    std::array<double, batch_size> across_m{};
    std::array<double, batch_size> ahead_m{};
    std::size_t count = 0;
    for (; next < ship.turrets.size() && count < batch_size; ++next) {
      const Turret& turret = ship_class.turrets[next];
      const std::optional<Vec3>& aim_m = ship.aim_points_m[turret.battery];
      if (!aim_m || !is_in_action(turret, ship)) continue;
      const Vec3 sight_m = frame.ship_from_world(*aim_m) - turret.pivot_m;
      indices[count] = next;
      across_m[count] = sight_m.x;
      ahead_m[count++] = sight_m.z;
    }
    std::array<double, batch_size> bearings_rad{};
    math::atan2(std::span(across_m).first(count), std::span(ahead_m).first(count), bearings_rad);
    for (std::size_t i = 0; i < count; ++i) {
      const Turret& turret = ship_class.turrets[indices[i]];
      double& turn_rad = ship.turrets[indices[i]].turn_rad;
      turn_rad = approach(turn_rad, goal_rad(turret, turn_rad, bearings_rad[i] - turret.rest_rad),
                          radians(turret.traverse_dps) * tick_s);
    }
  }
}

}  // namespace broadside
