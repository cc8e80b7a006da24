#include "server/bots/steering/evasion.hpp"

#include <algorithm>
#include <array>

#include "server/bots/compass.hpp"

namespace broadside::bots {
namespace {

constexpr int evasion_horizon_s = 30;
constexpr int samples_per_s = 5;

// The clearance from its side that a ship prefers. A hit costs 1 more than the nearest miss.
constexpr double torpedo_margin_m = 40;
constexpr double grounding_cost = 1;

constexpr std::array<Helm, 6> evasive_helms{{{1, 0}, {1, 1}, {1, -1}, {-1, 0}, {-1, 1}, {-1, -1}}};

struct TrackPoint {
  Vec3 position_m;
  Vec3 bow;
};

using Track = std::array<TrackPoint, evasion_horizon_s + 1>;  // One point for each second.

Track track_with(const ObservedShip& ship, Helm helm) {
  const Profile& profile = *ship.profile;
  const double radius_m = std::max(profile.turning_radius_m, 1.0);
  const double shift = 1 / std::max(profile.rudder_shift_s, 1.0);
  double yaw_deg = ship.yaw_deg;
  double speed_mps = dot(ship.velocity_mps, unit(yaw_deg));
  double rudder = std::abs(speed_mps) > 1
                      ? std::clamp(-radians(ship.yaw_rate_dps) * radius_m / speed_mps, -1.0, 1.0)
                      : 0;
  const double goal_mps =
      helm.throttle * profile.speed_max_mps * (helm.throttle < 0 ? profile.astern_share : 1);
  Track track{{{ship.position_m, unit(yaw_deg)}}};
  for (std::size_t second = 1; second < track.size(); ++second) {
    rudder = approach(rudder, helm.rudder, shift);
    speed_mps = approach(speed_mps, goal_mps, profile.acceleration_mps2);
    yaw_deg -= degrees(rudder * speed_mps / radius_m);
    const Vec3 bow = unit(yaw_deg);
    track[second] = {track[second - 1].position_m + bow * speed_mps, bow};
  }
  return track;
}

// Returns how near a torpedo comes to the ship's side. It is negative for a hit.
double miss_m(const WorldView& world, const Track& track, const KnownTorpedo& torpedo) {
  const Profile& profile = *world.own.profile;
  double least_m = torpedo_margin_m;
  for (int sample = 0; sample < evasion_horizon_s * samples_per_s; ++sample) {
    const auto second = static_cast<std::size_t>(sample / samples_per_s);
    const double after_s = static_cast<double>(sample) / samples_per_s;
    const Vec3 ship_m = mix(track[second].position_m, track[second + 1].position_m,
                            after_s - static_cast<double>(second));
    const Vec3 keel_m = track[second].bow * profile.length_m;
    const Vec3 stern_m = ship_m - keel_m / 2 - torpedo.position_m(world.time_s + after_s);
    least_m = std::min(least_m, closest_approach_m(stern_m, keel_m) - profile.beam_m / 2);
  }
  return least_m;
}

double torpedo_cost(const WorldView& world, const Track& track,
                    const std::vector<const KnownTorpedo*>& torpedoes) {
  double cost = 0;
  for (const KnownTorpedo* const torpedo : torpedoes) {
    const double clearance_m = miss_m(world, track, *torpedo);
    const double crowding = 1 - clearance_m / torpedo_margin_m;
    cost += crowding * crowding + (clearance_m < 0 ? 1 : 0);
  }
  return cost;
}

}  // namespace

Helm evade_torpedoes(const WorldView& world, Helm planned) {
  const Profile& profile = *world.own.profile;
  std::vector<const KnownTorpedo*> near;
  for (const auto& [id, torpedo] : world.torpedoes) {
    if (closest_approach_m(torpedo.position_m(world.time_s) - world.own.position_m,
                           torpedo.velocity_mps * evasion_horizon_s) <
        profile.length_m + profile.speed_max_mps * evasion_horizon_s) {
      near.push_back(&torpedo);
    }
  }
  if (near.empty()) return planned;

  Helm best = planned;
  double best_cost = torpedo_cost(world, track_with(world.own, planned), near);
  for (const Helm helm : evasive_helms) {
    if (best_cost == 0) break;
    const Track track = track_with(world.own, helm);
    const bool grounds =
        world.chart->clearance_m(track.back().position_m, profile.length_m) < profile.length_m;
    const double cost = torpedo_cost(world, track, near) + (grounds ? grounding_cost : 0);
    if (cost >= best_cost) continue;
    best = helm;
    best_cost = cost;
  }
  return best;
}

}  // namespace broadside::bots
