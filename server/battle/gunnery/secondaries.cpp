#include "server/battle/gunnery/secondaries.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <vector>

#include "armor_meshes/openings/closest_point.hpp"
#include "ballistics/aiming.hpp"
#include "server/battle/gunnery/salvo.hpp"
#include "server/battle/gunnery/turrets.hpp"
#include "server/battle/vision/spotting.hpp"

namespace broadside {
namespace {

constexpr double interval_s = 0.5;
constexpr double grid_cell_m = 6000;

// The guns aim this high above the waterline, at the ship's side.
constexpr double aim_height_m = 3;

// An ally whose hull could be this near to the line of fire blocks it.
constexpr double ally_clearance_m = 50;

PointGrid ships_afloat(const BattleState& state) {
  PointGrid grid;
  grid.reset(grid_cell_m);
  for (const Ship& ship : state.ships) {
    if (!ship.sunk && ship.team != no_team) grid.add(ship.pose.position_m, ship.id);
  }
  grid.sort();
  return grid;
}

// One secondary battery of one ship.
struct SecondaryBattery {
  Ship& ship;
  std::uint32_t index;
  const TickContext& context;

  const Battery& battery() const { return context.class_of(ship).batteries[index]; }

  double distance_m(const Ship& other) const {
    return level_length(other.pose.position_m - ship.pose.position_m);
  }

  bool can_bear_on(const Ship& target, const CoordinateFrame& frame) const {
    const Vec3 target_in_ship_m = frame.ship_from_world(target.pose.position_m);
    return std::ranges::any_of(context.class_of(ship).turrets, [&](const Turret& turret) {
      return turret.battery == index && is_in_action(turret, ship) &&
             can_bear(turret, target_in_ship_m);
    });
  }

  bool has_clear_line(const Ship& target, const std::vector<const Ship*>& allies) const {
    const Segment line{ship.pose.position_m, target.pose.position_m};
    const auto is_in_the_way = [&](const Ship* ally) {
      return dot(ally->pose.position_m - line.from_m, line.to_m - line.from_m) > 0 &&
             distance_to_m(line, ally->pose.position_m) <
                 radius_m(context.class_of(*ally).armor.bounds()) + ally_clearance_m;
    };
    return std::ranges::none_of(allies, is_in_the_way) &&
           !is_blocked_by_land({masthead_m(ship, context.class_of(ship)),
                                masthead_m(target, context.class_of(target))},
                               context);
  }

  const Ship* choose_target(const PointGrid& afloat) const {
    const double range_m = gun_range_m(ship, battery());
    thread_local std::vector<const Ship*> allies;
    // The ordered target comes first, and then the nearest.
    thread_local std::vector<std::tuple<bool, double, ShipId>> enemies;
    allies.clear();
    enemies.clear();
    afloat.any_near(ship.pose.position_m, range_m, [&](ShipId id) {
      const Ship& other = context.state.ship(id);
      const double apart_m = distance_m(other);
      if (id == ship.id || apart_m > range_m) return false;
      if (other.team == ship.team) {
        allies.push_back(&other);
      } else if (other.exposure.seen_by.has(ship.team)) {
        enemies.emplace_back(id != ship.secondary_target_id, apart_m, id);
      }
      return false;
    });
    if (enemies.empty()) return nullptr;
    std::ranges::sort(enemies);
    const CoordinateFrame frame(ship.pose);
    for (const auto& [is_not_ordered, apart_m, id] : enemies) {
      const Ship& enemy = context.state.ship(id);
      if (can_bear_on(enemy, frame) && has_clear_line(enemy, allies)) return &enemy;
    }
    return nullptr;
  }

  std::uint32_t shell_type() const { return battery().shell_types.front(); }

  std::optional<AimProblem> aim_problem(const PointGrid& afloat,
                                        const ShellModels& shell_models) const {
    const ShellModel* const shell = shell_models.find(shell_type());
    const Ship* const target = shell != nullptr ? choose_target(afloat) : nullptr;
    if (target == nullptr) return std::nullopt;
    const Vec3 up_m{0, aim_height_m, 0};
    return AimProblem{&shell->flight(),
                      {ship.pose.position_m + up_m, shell->type().muzzle_speed_mps},
                      target->pose.position_m + up_m,
                      target->velocity_mps};
  }

  void fire(const AimSolution& solution, const ShellModels& shell_models) const {
    if (!solution.in_range || !is_in_world(solution.aim_point_m)) return;
    ship.aim_points_m[index] = solution.aim_point_m;
    fire_salvo(ship, {ship.id, index, shell_type(), solution.aim_point_m},
               shell_models[shell_type()], context);
  }
};

}  // namespace

void fire_secondaries(const ShellModels& shell_models, const TickContext& context) {
  const auto interval =
      static_cast<std::uint32_t>(std::lround(interval_s * context.settings.tick_hz));
  if (context.state.tick % interval != 0) return;
  std::optional<PointGrid> afloat;
  std::vector<SecondaryBattery> engaged;
  std::vector<AimProblem> problems;
  for (Ship& ship : context.state.ships) {
    if (ship.sunk || ship.team == no_team || ship.secondaries_hold_fire) continue;
    const std::vector<Battery>& batteries = context.class_of(ship).batteries;
    for (std::uint32_t index = 0; index < batteries.size(); ++index) {
      if (batteries[index].kind != BatteryKind::secondary) continue;
      if (!afloat) afloat = ships_afloat(context.state);
      ship.aim_points_m[index].reset();
      const SecondaryBattery battery{ship, index, context};
      if (const auto problem = battery.aim_problem(*afloat, shell_models)) {
        engaged.push_back(battery);
        problems.push_back(*problem);
      }
    }
  }
  const std::vector<AimSolution> solutions = aim_all_ahead(problems, context.settings.time_scale);
  for (std::size_t i = 0; i < engaged.size(); ++i) engaged[i].fire(solutions[i], shell_models);
}

}  // namespace broadside
