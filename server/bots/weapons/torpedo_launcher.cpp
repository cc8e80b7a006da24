#include "server/bots/weapons/torpedo_launcher.hpp"

#include <algorithm>
#include <cmath>

#include "server/bots/compass.hpp"

namespace broadside::bots {
namespace {

// A target that is farther than either has too long to change its course.
constexpr double run_max_share = 0.9;
constexpr double run_max_lengths = 45;

// The pause between two fans, so that a turn that avoids the first does not avoid the second.
constexpr double launch_interval_s = 8;

// A friend may stray from its course by this share of the distance that it sails.
constexpr double friend_stray_share = 0.3;

// Tubes start to train this long before they are loaded.
constexpr std::uint32_t training_lead_ms = 15'000;

}  // namespace

// Solves |offset + velocity * t| = speed * t for the earliest time.
std::optional<Vec3> intercept_m(Vec3 from_m, double speed_mps, const ObservedShip& target) {
  const Vec3 offset_m = target.position_m - from_m;
  const double opening = dot(offset_m, target.velocity_mps);
  const double excess = speed_mps * speed_mps - dot(target.velocity_mps, target.velocity_mps);
  const double discriminant = opening * opening + excess * dot(offset_m, offset_m);
  if (discriminant < 0 || std::sqrt(discriminant) <= opening) return std::nullopt;
  const double run_s = dot(offset_m, offset_m) / (std::sqrt(discriminant) - opening);
  return target.position_m + target.velocity_mps * run_s;
}

TorpedoLauncher::TorpedoLauncher(const v1::Content& content, const v1::MatchSettings& settings,
                                 const v1::ShipClass& ship_class, std::uint32_t battery)
    : battery_(battery),
      torpedo_(default_shell(ship_class.batteries(static_cast<int>(battery)), content)),
      mounts_(mounts_of(ship_class, battery)),
      on_target_deg_(settings.on_target_deg() * on_target_share) {
  const double spread_rad = radians(ship_class.batteries(static_cast<int>(battery)).spread_deg());
  for (const Mount& mount : mounts_) {
    fan_slope_ = std::max(fan_slope_, spread_rad * (mount.turret->ship_muzzles_m_size() - 1) / 2);
  }
}

void TorpedoLauncher::command(const WorldView& world, const v1::ShipState& own,
                              std::uint32_t preferred_id, std::vector<v1::Order>& orders) {
  launch_deg_.reset();
  const auto is_nearly_loaded = [&](const Mount& mount) {
    return mount.works(own) && own.loaded_in_ms(mount.index) < training_lead_ms;
  };
  if (torpedo_ == nullptr || std::ranges::none_of(mounts_, is_nearly_loaded)) return;
  const std::optional<Vec3> point_m = best_aim_point(world, preferred_id);
  if (!point_m) return;
  launch_deg_ = heading_deg(*point_m - world.own.position_m);

  const auto is_ready = [&](const Mount& mount) {
    return mount.works(own) && own.loaded_in_ms(mount.index) == 0 &&
           mount.is_on_target(own, *point_m, on_target_deg_) &&
           !mount.is_blind(mount.bearing_deg(own), 0);
  };
  if (world.time_s >= hold_until_s_ && std::ranges::any_of(mounts_, is_ready)) {
    orders.push_back(fire_order(battery_, *torpedo_, *point_m));
    hold_until_s_ = world.time_s + launch_interval_s;
    aim_point_m_ = point_m;
  } else if (!aim_point_m_ ||
             std::abs(wrapped_deg(heading_deg(*aim_point_m_ - world.own.position_m) -
                                  *launch_deg_)) > on_target_deg_) {
    orders.push_back(aim_order(battery_, *point_m));
    aim_point_m_ = point_m;
  }
}

// The best target is the one whose length covers the largest angle where it is met.
std::optional<Vec3> TorpedoLauncher::best_aim_point(const WorldView& world,
                                                    std::uint32_t preferred_id) const {
  const v1::TorpedoType& type = torpedo_->torpedo();
  std::optional<Vec3> best_m;
  double best_angle = 0;
  for (const ObservedShip& enemy : world.enemies) {
    const std::optional<Vec3> point_m = intercept_m(world.own.position_m, type.speed_mps(), enemy);
    if (!point_m) continue;
    const double run_m = world.range_m(*point_m);
    const double length_m = enemy.profile->length_m;
    if (run_m <= type.arming_m() + length_m / 2 ||
        run_m > std::min(run_max_share * type.range_m(), run_max_lengths * length_m)) {
      continue;
    }
    const double angle = length_m / run_m;
    if ((angle <= best_angle && enemy.id != preferred_id) || !is_clear(world, *point_m)) continue;
    if (enemy.id == preferred_id) return point_m;
    best_m = point_m;
    best_angle = angle;
  }
  return best_m;
}

// Torpedoes that miss run on, so friends must be clear of the whole run.
bool TorpedoLauncher::is_clear(const WorldView& world, Vec3 aim_point_m) const {
  const v1::TorpedoType& type = torpedo_->torpedo();
  const Vec3 from_m = world.own.position_m;
  const Vec3 along = direction(aim_point_m - from_m);
  const auto is_land_across = [&](const Shore& shore) {
    return shore.overland_span(from_m, aim_point_m).has_value();
  };
  const auto is_at_risk = [&](const ObservedShip& ship) {
    const Vec3 offset_m = ship.position_m - from_m;
    const double run_m = std::clamp(dot(offset_m, along), 0.0, type.range_m());
    const double strayed_m =
        friend_stray_share * ship.profile->speed_max_mps * run_m / type.speed_mps();
    const Vec3 motion_m = (ship.velocity_mps / type.speed_mps() - along) * type.range_m();
    return closest_approach_m(offset_m, motion_m) <
           ship.profile->length_m + run_m * fan_slope_ + strayed_m;
  };
  return std::ranges::none_of(world.chart->shores, is_land_across) &&
         std::ranges::none_of(world.friends, is_at_risk) &&
         std::ranges::none_of(world.neutrals, is_at_risk);
}

}  // namespace broadside::bots
