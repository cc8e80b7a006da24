#pragma once

#include <memory>

#include "ballistics/aiming.hpp"
#include "broadside/commands.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/battle/settings.hpp"

namespace broadside {

// One type of shell against one stationary ship.
//
// The aim point is on the world's Y axis, and the gun at sea level on its -X axis. The ship is
// turned about the aim point, so a flight is the same at every angle. At an angle of 0° the gun
// sees the starboard side, at 90° the bow, at 180° the port side and at -90° the stern.
struct Engagement {
  BattleSettings settings;
  std::shared_ptr<const Catalog> catalog;
  std::uint32_t shell_type = 0;  // It must have figures for the ruleset.
  std::uint32_t ship_class = 0;
  Vec3 aim_in_ship_m;

  ShellModel shell() const { return {catalog->shell_types[shell_type], settings.rules}; }
  const ShipClass& ship() const { return catalog->ship_classes[ship_class]; }

  Vec3 aim_in_world_m() const { return {0, aim_in_ship_m.y, 0}; }
  static Vec3 muzzle_m(double range_m) { return {-range_m, 0, 0}; }
  static double yaw_deg(double angle_deg) { return 0 - angle_deg; }

  SpawnShip target(double angle_deg) const;

  // Returns the shot that passes through the aim point. Throws InputError if there is none.
  AimSolution true_shot(double range_m) const;
};

// Returns the ship's center at 1 m above the waterline, or at half its height if it does not span
// that level.
Vec3 amidships_m(const ShipClass& ship);

// Returns the outermost armor abeam of that point on the side that faces the gun, or that point
// itself if there is none.
Vec3 side_amidships_m(const ShipClass& ship, double angle_deg);

}  // namespace broadside
