#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "server/bots/perception/chart.hpp"

// What a bot knows of its battle. All positions are at sea level.
namespace broadside::bots {

// The bearings between which a turret can aim. They are measured from the bow, growing to port.
struct FiringArc {
  double from_deg = -180;
  double to_deg = 180;

  bool holds(double bearing_deg) const {
    const double beyond_deg = bearing_deg - from_deg;
    return beyond_deg - 360 * std::floor(beyond_deg / 360) <= to_deg - from_deg;
  }
};

// The properties of a ship class that bots use.
struct Profile {
  double length_m = 0;
  double beam_m = 0;
  double height_m = 0;
  double speed_max_mps = 0;
  double astern_share = 1;
  double turning_radius_m = 0;
  double rudder_shift_s = 0;
  double caliber_mm = 0;  // This and the next two fields describe the largest manned guns.
  double reach_m = 0;
  std::vector<FiringArc> arcs;
  double acceleration_mps2 = 0;
  double detection_m = 0;
  double smoke_firing_detection_m = 0;
  double torpedo_range_m = 0;

  // A scout, such as a destroyer, can launch torpedoes from where it is not seen.
  bool is_scout() const { return torpedo_range_m > detection_m; }
};

// A ship afloat and in sight.
struct ObservedShip {
  std::uint32_t id = 0;
  const Profile* profile = nullptr;
  Vec3 position_m;
  Vec3 velocity_mps;
  double yaw_deg = 0;
  double yaw_rate_dps = 0;
  double health = 1;  // The share of its hit points that remains.
};

// Where an enemy was last seen, or fired from.
struct LastSighting {
  Vec3 position_m;
  double time_s = 0;
};

// A zone of a match of domination.
struct KnownZone {
  Vec3 center_m;
  double radius_m = 0;
  bool is_ours = false;
  bool has_enemy = false;  // An enemy is taking or contesting it.

  bool holds(Vec3 point_m) const { return level_length(point_m - center_m) <= radius_m; }
};

// A torpedo that could hit the bot's ship, whichever team launched it.
struct KnownTorpedo {
  Vec3 from_m;
  Vec3 velocity_mps;
  double seen_s = 0;
  bool is_friendly = false;

  Vec3 position_m(double time_s) const { return from_m + velocity_mps * (time_s - seen_s); }
};

struct KnownSmoke {
  Vec3 center_m;
  double radius_m = 0;
  double ends_s = 0;
  bool is_friendly = false;
};

struct WorldView {
  std::shared_ptr<const Chart> chart = std::make_shared<Chart>();
  double time_s = 0;
  ObservedShip own;
  std::vector<ObservedShip> friends;
  std::vector<ObservedShip> enemies;
  std::vector<ObservedShip> neutrals;
  std::map<std::uint32_t, LastSighting> last_sightings;  // Keyed by ship id.
  std::map<std::uint32_t, KnownZone> zones;              // Keyed by index.
  std::map<std::uint32_t, KnownTorpedo> torpedoes;       // Keyed by id.
  std::vector<KnownSmoke> smoke;
  bool has_fog = true;

  // These describe the bot's own ship now, with its modifiers and its damage.
  bool is_detected = false;
  bool can_stalk = false;  // It is a scout with tubes that are not destroyed, and there is fog.
  double detection_m = 0;
  double range_scale = 1;

  double reach_m() const { return own.profile->reach_m * range_scale; }
  double range_m(Vec3 point_m) const { return level_length(point_m - own.position_m); }
  bool team_is_within(Vec3 point_m, double distance_m) const {
    return range_m(point_m) < distance_m || std::ranges::any_of(friends, [&](const auto& ship) {
             return level_length(ship.position_m - point_m) < distance_m;
           });
  }
};

}  // namespace broadside::bots
