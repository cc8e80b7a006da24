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

// What a battery needs to know of each ship afloat, packed so that a crowd stays in the cache.
class ShipsAfloat {
 public:
  struct Entry {
    Vec3 position_m;
    double radius_m;
    ShipId id;
    Team team;
    Teams seen_by;
  };

  explicit ShipsAfloat(const TickContext& context) {
    grid_.reset(grid_cell_m);
    for (const Ship& ship : context.state.ships) {
      if (ship.sunk || ship.team == no_team) continue;
      grid_.add(ship.pose.position_m, static_cast<std::uint32_t>(entries_.size()));
      entries_.push_back({ship.pose.position_m, radius_m(context.class_of(ship).armor.bounds()),
                          ship.id, ship.team, ship.exposure.seen_by});
    }
    grid_.sort();
  }

  // Visits each ship within a level distance of a point, and gives its distance.
  void for_each_within(double range_m, Vec3 point_m, const auto& visit) const {
    grid_.any_near(point_m, range_m, [&](std::uint32_t index) {
      const double apart_m = level_length(entries_[index].position_m - point_m);
      if (apart_m <= range_m) visit(entries_[index], apart_m);
      return false;
    });
  }

 private:
  PointGrid grid_;
  std::vector<Entry> entries_;
};

using Allies = std::vector<const ShipsAfloat::Entry*>;

// One secondary battery of one ship.
struct SecondaryBattery {
  Ship& ship;
  std::uint32_t index;
  const TickContext& context;

  const Battery& battery() const { return context.class_of(ship).batteries[index]; }

  bool can_bear_on(const Ship& target, const CoordinateFrame& frame) const {
    const Vec3 target_in_ship_m = frame.ship_from_world(target.pose.position_m);
    return std::ranges::any_of(context.class_of(ship).turrets, [&](const Turret& turret) {
      return turret.battery == index && is_in_action(turret, ship) &&
             can_bear(turret, target_in_ship_m);
    });
  }

  bool has_clear_line(const Ship& target, const Allies& allies) const {
    const Segment line{ship.pose.position_m, target.pose.position_m};
    const Vec3 heading = direction(line.to_m - line.from_m);
    const auto is_in_the_way = [&](const ShipsAfloat::Entry* ally) {
      const Vec3 offset_m = ally->position_m - line.from_m;
      const double clearance_m = ally->radius_m + ally_clearance_m;
      // The first test is only a quick one, which most allies fail.
      return std::abs(cross(offset_m, heading).y) < clearance_m + 1 &&
             dot(offset_m, line.to_m - line.from_m) > 0 &&
             distance_to_m(line, ally->position_m) < clearance_m;
    };
    return std::ranges::none_of(allies, is_in_the_way) &&
           !is_blocked_by_land({masthead_m(ship, context.class_of(ship)),
                                masthead_m(target, context.class_of(target))},
                               context);
  }

  const Ship* choose_target(const ShipsAfloat& afloat) const {
    thread_local Allies allies;
    // The ordered target comes first, and then the nearest.
    thread_local std::vector<std::tuple<bool, double, ShipId>> enemies;
    allies.clear();
    enemies.clear();
    afloat.for_each_within(gun_range_m(ship, battery()), ship.pose.position_m,
                           [&](const ShipsAfloat::Entry& other, double apart_m) {
                             if (other.team == ship.team) {
                               if (other.id != ship.id) allies.push_back(&other);
                             } else if (other.seen_by.has(ship.team)) {
                               enemies.emplace_back(other.id != ship.secondary_target_id, apart_m,
                                                    other.id);
                             }
                           });
    if (enemies.empty()) return nullptr;
    const CoordinateFrame frame(ship.pose);
    std::ranges::make_heap(enemies, std::greater());
    for (; !enemies.empty(); enemies.pop_back()) {
      std::ranges::pop_heap(enemies, std::greater());
      const Ship& enemy = context.state.ship(std::get<ShipId>(enemies.back()));
      if (can_bear_on(enemy, frame) && has_clear_line(enemy, allies)) return &enemy;
    }
    return nullptr;
  }

  std::uint32_t shell_type() const { return battery().shell_types.front(); }

  std::optional<AimProblem> aim_problem(const ShipsAfloat& afloat,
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
  std::optional<ShipsAfloat> afloat;
  std::vector<SecondaryBattery> engaged;
  std::vector<AimProblem> problems;
  for (Ship& ship : context.state.ships) {
    if (ship.sunk || ship.team == no_team || ship.secondaries_hold_fire) continue;
    const std::vector<Battery>& batteries = context.class_of(ship).batteries;
    for (std::uint32_t index = 0; index < batteries.size(); ++index) {
      if (batteries[index].kind != BatteryKind::secondary) continue;
      if (!afloat) afloat.emplace(context);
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
