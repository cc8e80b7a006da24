#include "server/bots/tactics/stealth.hpp"

#include <algorithm>
#include <limits>

#include "server/bots/compass.hpp"
#include "server/bots/tactics/tactics.hpp"

namespace broadside::bots {
namespace {

// Smoke that ends sooner leaves too little time to get under way.
constexpr double smoke_left_min_s = 25;

// The distance that a scout keeps beyond that at which it would be seen.
constexpr double sight_margin_m = 400;

// It avoids the place where an enemy vanished for this long.
constexpr double vanished_threat_s = 40;

// Each heading is judged by where it leads in this time, which is enough for most of a turn.
constexpr double stalking_horizon_s = 75;
constexpr int stalking_spacing_deg = 10;

// The costs of a heading. One at right angles to the wanted heading costs 1.
constexpr double intrusion_cost_per_m = 1.0 / 250;
constexpr double masked_tubes_cost = 1.5;
constexpr double stalking_turn_cost = 0.4;  // For a right angle.
constexpr double tubes_off_beam_max_deg = 45;

// Predicts the position after a turn at full rudder and then a straight run.
Vec3 position_after_turn_m(const ObservedShip& ship, double turn_deg) {
  const double radius_m = std::max(ship.profile->turning_radius_m, 1.0);
  const double way_m = ship.profile->speed_max_mps * stalking_horizon_s;
  const double arc_m = std::min(way_m, radians(std::abs(turn_deg)) * radius_m);
  const double turned_deg = std::copysign(degrees(arc_m / radius_m), turn_deg);
  const double chord_m = 2 * radius_m * std::abs(unit(turned_deg / 2).x);
  return ship.position_m + unit(ship.yaw_deg + turned_deg / 2) * chord_m +
         unit(ship.yaw_deg + turned_deg) * (way_m - arc_m);
}

}  // namespace

bool is_stalking(const WorldView& world) {
  if (!world.can_stalk) return false;
  bool faces_a_scout = false;
  for (const ObservedShip& enemy : world.enemies) {
    if (world.range_m(enemy.position_m) > enemy.profile->reach_m) continue;
    if (!enemy.profile->is_scout()) return true;
    faces_a_scout = true;
  }
  return !faces_a_scout;
}

bool is_hidden_in_smoke(const WorldView& world) {
  const ObservedShip* const nearest = nearest_enemy(world);
  if (world.is_detected ||
      (nearest != nullptr && world.range_m(nearest->position_m) <
                                 world.own.profile->smoke_firing_detection_m + sight_margin_m)) {
    return false;
  }
  return std::ranges::any_of(world.smoke, [&](const KnownSmoke& puff) {
    return puff.ends_s > world.time_s + smoke_left_min_s &&
           world.range_m(puff.center_m) < puff.radius_m - world.own.profile->length_m / 2;
  });
}

bool should_hold_fire(const WorldView& world) {
  if (!is_stalking(world) || is_hidden_in_smoke(world)) return false;
  const ObservedShip* const nearest = nearest_enemy(world);
  return !world.is_detected || nearest == nullptr ||
         world.range_m(nearest->position_m) > world.detection_m - sight_margin_m;
}

double stalking_heading_deg(const WorldView& world, double wanted_deg,
                            std::optional<double> launch_deg) {
  std::vector<Vec3> lookouts_m;
  lookouts_m.reserve(world.enemies.size() + world.last_sightings.size());
  for (const ObservedShip& enemy : world.enemies) {
    lookouts_m.push_back(enemy.position_m + enemy.velocity_mps * stalking_horizon_s);
  }
  for (const auto& [id, sighting] : world.last_sightings) {
    if (world.time_s - sighting.time_s < vanished_threat_s)
      lookouts_m.push_back(sighting.position_m);
  }

  double best_deg = wanted_deg;
  double best_cost = std::numeric_limits<double>::infinity();
  for (int step = 0; step < 360 / stalking_spacing_deg; ++step) {
    const double off_deg = wrapped_deg(step * stalking_spacing_deg);
    const double course_deg = wanted_deg + off_deg;
    const double turn_deg = wrapped_deg(course_deg - world.own.yaw_deg);
    double cost = (std::abs(off_deg) + stalking_turn_cost * std::abs(turn_deg)) / 90;
    if (launch_deg &&
        std::abs(std::abs(wrapped_deg(*launch_deg - course_deg)) - 90) > tubes_off_beam_max_deg) {
      cost += masked_tubes_cost;
    }
    if (cost >= best_cost) continue;
    const Vec3 then_m = position_after_turn_m(world.own, turn_deg);
    double intrusion_m = 0;
    for (const Vec3 lookout_m : lookouts_m) {
      intrusion_m = std::max(intrusion_m,
                             world.detection_m + sight_margin_m - level_length(lookout_m - then_m));
    }
    cost += intrusion_m * intrusion_cost_per_m;
    if (cost >= best_cost) continue;
    best_deg = course_deg;
    best_cost = cost;
  }
  return wrapped_deg(best_deg);
}

}  // namespace broadside::bots
