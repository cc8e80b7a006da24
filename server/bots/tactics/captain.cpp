#include "server/bots/tactics/captain.hpp"

#include <algorithm>

#include "server/bots/compass.hpp"
#include "server/bots/tactics/stealth.hpp"
#include "server/bots/tactics/tactics.hpp"
#include "server/bots/tactics/zone_assignment.hpp"

namespace broadside::bots {
namespace {

// A ship fights at about this range, or this share of its guns' range if that is less. Its caution
// adds up to the spread, and so does its damage.
constexpr double fighting_range_m = 7000;
constexpr double fighting_range_share = 0.45;
constexpr double fighting_range_spread = 0.4;

// A retreating ship turns back at this multiple of its preferred range.
constexpr double opened_range_ratio = 1.25;

// In combat, a ship's armor angle matters more than its place in the formation.
constexpr double pull_in_combat = 0.2;

// A ship never stops, since it could not dodge a torpedo from rest.
constexpr double holding_throttle = 0.5;
constexpr double hiding_throttle = 0.25;

// A ship has reached a director's place when it is within this many turning radii of it.
constexpr double place_turning_radii = 1.5;

// Sails toward the middle of an area, and circles slowly once it is there.
Course occupy(const WorldView& world, Vec3 center_m, double radius_m, const ObservedShip* target) {
  const bool is_inside = world.range_m(center_m) < radius_m;
  double wanted_deg = heading_deg(center_m - world.own.position_m);
  if (target != nullptr) wanted_deg = advancing_heading_deg(world, *target, wanted_deg);
  return {flocking_heading_deg(world, wanted_deg, 0), is_inside ? holding_throttle : 1,
          target != nullptr ? target->position_m : center_m};
}

}  // namespace

Course Captain::choose_course(const WorldView& world, const BotGoal& goal,
                              const ObservedShip* target, std::optional<double> launch_deg) {
  if (!world.enemies.empty()) search_.start_over();
  if (goal.place_m && goal.target_id == 0) {
    return occupy(world, *goal.place_m, place_turning_radii * world.own.profile->turning_radius_m,
                  nullptr);
  }
  const KnownZone* const zone = goal.place_m ? nullptr : assigned_zone(world);
  if (is_stalking(world)) return stalk(world, zone, goal.place_m, launch_deg);
  if (zone != nullptr) return occupy(world, zone->center_m, zone->radius_m, target);
  if (goal.place_m && (target == nullptr || target->id != goal.target_id))
    return occupy(world, *goal.place_m, 0, nullptr);
  if (target != nullptr) return fight(world, *target);
  const Vec3 place_m = search_.goal_m(world);
  return {flocking_heading_deg(world, heading_deg(place_m - world.own.position_m), 1), 1, place_m};
}

Course Captain::fight(const WorldView& world, const ObservedShip& target) {
  const double preferred_m = std::min(fighting_range_m, fighting_range_share * world.reach_m()) *
                             (1 + fighting_range_spread * (caution_ + 1 - world.own.health));
  closing_ = world.range_m(target.position_m) > preferred_m * (closing_ ? 1 : opened_range_ratio);
  const double wanted_deg = fighting_heading_deg(world, target, closing_);
  return {flocking_heading_deg(world, wanted_deg, pull_in_combat), 1, target.position_m};
}

// A scout that sails at the enemy ends up just out of sight, where it spots and can launch.
Course Captain::stalk(const WorldView& world, const KnownZone* zone, std::optional<Vec3> hunted_m,
                      std::optional<double> launch_deg) {
  const Vec3 enemy_m = hunted_m ? *hunted_m : search_.goal_m(world);
  const Vec3 place_m = zone != nullptr ? zone->center_m : enemy_m;
  const double wanted_deg =
      flocking_heading_deg(world, heading_deg(place_m - world.own.position_m), 0);
  const bool hides = !world.enemies.empty() && is_hidden_in_smoke(world);
  return {stalking_heading_deg(world, wanted_deg, launch_deg), hides ? hiding_throttle : 1,
          enemy_m};
}

}  // namespace broadside::bots
