#include "server/bots/tactics/tactics.hpp"

#include <algorithm>
#include <limits>

#include "server/bots/compass.hpp"

namespace broadside::bots {
namespace {

// Shells that come from within this angle of the keel ricochet off a belt.
constexpr double safe_angle_deg = 30;

// A turret at the very end of its arc would lose the target whenever the ship yaws.
constexpr double arc_margin_deg = 4;

// The weights for scoring a heading. Having all turrets on the target scores 1.
constexpr double full_broadside_cost = 1.2;
constexpr double range_weight = 0.5;
constexpr double advance_weight = 2;
constexpr double about_turn_cost = 0.5;

constexpr double spacing_lengths = 3;
constexpr double neighborhood_m = 4000;
constexpr double separation_weight = 1.5;
constexpr double alignment_weight = 0.3;
constexpr double cohesion_weight = 0.4;

double turrets_on_target_share(const Profile& profile, double bearing_deg) {
  const auto bears = [&](const FiringArc& arc) {
    return arc.holds(bearing_deg - arc_margin_deg) && arc.holds(bearing_deg + arc_margin_deg);
  };
  return static_cast<double>(std::ranges::count_if(profile.arcs, bears)) /
         std::max(1.0, static_cast<double>(profile.arcs.size()));
}

// Returns 0 at a safe angle, rising to 1 when broadside on.
double exposure(double bearing_deg) {
  const double off_keel_deg = 90 - std::abs(90 - std::abs(wrapped_deg(bearing_deg)));
  return std::max(0.0, (off_keel_deg - safe_angle_deg) / (90 - safe_angle_deg));
}

double best_heading_deg(const WorldView& world, const ObservedShip& target, double course_deg,
                        double course_weight) {
  const ObservedShip& own = world.own;
  const ObservedShip* const threat = worst_threat(world);
  const double target_deg = heading_deg(target.position_m - own.position_m);
  const double threat_deg =
      threat != nullptr ? heading_deg(threat->position_m - own.position_m) : 0;
  double best_deg = target_deg;
  double best_score = -std::numeric_limits<double>::infinity();
  for (int bearing_deg = -175; bearing_deg <= 180; bearing_deg += 5) {
    const double yaw_deg = target_deg - bearing_deg;
    const double progress = 1 - std::abs(wrapped_deg(yaw_deg - course_deg)) / 90;
    const double score =
        turrets_on_target_share(*own.profile, bearing_deg) + course_weight * progress -
        (threat != nullptr ? full_broadside_cost * exposure(threat_deg - yaw_deg) : 0) -
        about_turn_cost * std::abs(wrapped_deg(yaw_deg - own.yaw_deg)) / 180;
    if (score > best_score) {
      best_deg = yaw_deg;
      best_score = score;
    }
  }
  return wrapped_deg(best_deg);
}

}  // namespace

const ObservedShip* worst_threat(const WorldView& world) {
  const ObservedShip* worst = nullptr;
  double worst_threat_level = 0;
  for (const ObservedShip& enemy : world.enemies) {
    const double range_m = world.range_m(enemy.position_m);
    const double threat_level = enemy.profile->caliber_mm / std::max(range_m, 1.0);
    if (range_m < enemy.profile->reach_m && threat_level > worst_threat_level) {
      worst = &enemy;
      worst_threat_level = threat_level;
    }
  }
  return worst;
}

const ObservedShip* nearest_enemy(const WorldView& world) {
  const auto nearest = std::ranges::min_element(world.enemies, {}, [&](const ObservedShip& enemy) {
    return world.range_m(enemy.position_m);
  });
  return nearest != world.enemies.end() ? &*nearest : nullptr;
}

double fighting_heading_deg(const WorldView& world, const ObservedShip& target, bool closing) {
  const Vec3 line_m = target.position_m - world.own.position_m;
  return best_heading_deg(world, target, heading_deg(closing ? line_m : -line_m), range_weight);
}

double advancing_heading_deg(const WorldView& world, const ObservedShip& target,
                             double course_deg) {
  return best_heading_deg(world, target, course_deg, advance_weight);
}

double flocking_heading_deg(const WorldView& world, double wanted_deg, double pull) {
  const ObservedShip& own = world.own;
  Vec3 separation;
  Vec3 headings;
  Vec3 to_middle_m;
  for (const ObservedShip& other : world.friends) {
    const Vec3 offset_m = other.position_m - own.position_m;
    const double range_m = level_length(offset_m);
    const double spacing_m =
        spacing_lengths * (own.profile->length_m + other.profile->length_m) / 2;
    if (range_m < spacing_m)
      separation = separation - direction(offset_m) * (1 - range_m / spacing_m);
    if (range_m < neighborhood_m) headings = headings + direction(other.velocity_mps);
    to_middle_m = to_middle_m + offset_m / static_cast<double>(world.friends.size());
  }
  const Vec3 cohesion = to_middle_m / std::max(neighborhood_m, level_length(to_middle_m));
  return heading_deg(unit(wanted_deg) + separation * separation_weight +
                     (direction(headings) * alignment_weight + cohesion * cohesion_weight) * pull);
}

}  // namespace broadside::bots
