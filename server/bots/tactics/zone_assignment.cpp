#include "server/bots/tactics/zone_assignment.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace broadside::bots {
namespace {

// A zone is left alone while the enemy has this many more ships near it than the team has.
constexpr double near_zone_m = 5000;
constexpr std::ptrdiff_t outnumbered_by = 2;

// A badly damaged ship goes only to a zone that has no enemy near it.
constexpr double badly_damaged_share = 0.3;

// It is added to each distance, so that the class of a ship still counts inside the zone.
constexpr double zone_approach_m = 1000;

}  // namespace

// Ships that are near, healthy and hard to see are assigned first. At most half of a large team
// goes to zones.
const KnownZone* assigned_zone(const WorldView& world) {
  if (world.zones.empty()) return nullptr;
  std::vector<ObservedShip> team = world.friends;
  team.push_back(world.own);

  std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> candidates;  // Cost, ship and zone.
  for (const auto& entry : world.zones) {
    const KnownZone& zone = entry.second;
    if (zone.is_ours && !zone.has_enemy) continue;
    const auto distance_m = [&](Vec3 point_m) { return level_length(point_m - zone.center_m); };
    const auto enemies = std::ranges::count_if(world.last_sightings, [&](const auto& sighting) {
      return distance_m(sighting.second.position_m) < near_zone_m;
    });
    const auto friends = std::ranges::count_if(
        team, [&](const ObservedShip& ship) { return distance_m(ship.position_m) < near_zone_m; });
    if (enemies >= friends + outnumbered_by) continue;
    for (const ObservedShip& ship : team) {
      if (enemies > 0 && ship.health < badly_damaged_share) continue;
      const double way_m = std::max(0.0, distance_m(ship.position_m) - zone.radius_m);
      candidates.emplace_back(
          (way_m + zone_approach_m) * ship.profile->detection_m / (1 + ship.health), ship.id,
          entry.first);
    }
  }
  std::ranges::sort(candidates);

  const std::size_t ships_per_zone =
      std::max<std::size_t>(1, team.size() / (2 * world.zones.size()));
  std::set<std::uint32_t> busy_ships;
  std::multiset<std::uint32_t> filled_zones;
  for (const auto& [cost, ship_id, zone] : candidates) {
    if (filled_zones.count(zone) == ships_per_zone || !busy_ships.insert(ship_id).second) continue;
    if (ship_id == world.own.id) return &world.zones.at(zone);
    filled_zones.insert(zone);
  }
  return nullptr;
}

}  // namespace broadside::bots
