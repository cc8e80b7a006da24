#include "server/battle/commands/spawn_pose.hpp"

#include "ballistics/math.hpp"

namespace broadside {
namespace {

constexpr double spawn_margin_m = 100;
constexpr double ring_spacing_m = 500;
constexpr int rings_max = 12;  // Enough for 625 ships around a single spawn.

std::vector<Pose> spawns_of(Team team, const Map* map) {
  std::vector<Pose> poses;
  if (map != nullptr) {
    for (const Spawn& spawn : map->spawns) {
      if (spawn.team == team) poses.push_back(spawn.pose);
    }
  }
  const double side = team == 1 ? -1 : 1;
  if (poses.empty()) poses.push_back({{side * 5000, 0, 0}, radians(-90 * side)});
  return poses;
}

// Ships that the team does not see are ignored, since avoiding one would reveal it.
bool is_clear_of_ships(Team team, Vec3 place_m, double radius_m, const TickContext& context) {
  return std::ranges::none_of(context.state.ships, [&](const Ship& ship) {
    return !ship.sunk && ship.exposure.seen_by.has(team) &&
           level_length(ship.pose.position_m - place_m) <
               radius_m + broadside::radius_m(context.class_of(ship).armor.bounds());
  });
}

bool is_open_water(Vec3 place_m, Vec3 spawn_m, double radius_m, const Map* map) {
  constexpr Vec3 up_m{0, 0.1, 0};
  return map == nullptr ||
         (map->holds(place_m, radius_m) && !map->is_near_land(place_m, radius_m) &&
          !map->first_land({spawn_m + up_m, place_m + up_m}));
}

}  // namespace

Pose find_spawn_pose(Team team, const ShipClass& ship_class, const TickContext& context) {
  const std::vector<Pose> spawns = spawns_of(team, context.map());
  const double clear_radius_m = radius_m(ship_class.armor.bounds()) + spawn_margin_m;
  for (int ring = 0; ring <= rings_max; ++ring) {
    for (const Pose& spawn : spawns) {
      const CoordinateFrame frame(spawn);
      // The search starts astern, where a new ship is in nobody's way.
      for (int ahead = -ring; ahead <= ring; ++ahead) {
        for (int port = -ring; port <= ring; port += std::abs(ahead) == ring ? 1 : 2 * ring) {
          const Vec3 place_m =
              frame.world_from_ship(Vec3{1.0 * port, 0, 1.0 * ahead} * ring_spacing_m);
          if (is_clear_of_ships(team, place_m, clear_radius_m, context) &&
              (ring == 0 ||
               is_open_water(place_m, spawn.position_m, clear_radius_m, context.map()))) {
            return {place_m, spawn.yaw_rad};
          }
        }
      }
    }
  }
  return spawns.front();  // Collision handling will separate the ships.
}

}  // namespace broadside
