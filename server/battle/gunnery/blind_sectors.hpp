#pragma once

#include <span>
#include <vector>

#include "server/battle/catalog/catalog.hpp"
#include "server/battle/state.hpp"

// Finds where a ship's own armor blocks its guns. All coordinates are in the ship's frame.
namespace broadside {

// Whether the line from a muzzle of this turret along a unit vector meets the hull or another
// turret. If `states` is empty, the turrets are at rest.
//
// A gun whose muzzle is modeled inside armor is never blocked, since it could not otherwise fire in
// any direction.
bool is_line_of_fire_blocked(const ShipClass& ship_class, std::size_t turret,
                             std::span<const TurretState> states, Vec3 muzzle_m, Vec3 heading);

// Between these two angles from its rest, a turret must elevate this much to clear its own ship.
struct BlindSector {
  double from_deg;
  double to_deg;
  double clear_elevation_deg;
};

// Returns a summary for clients, in ascending order, sampled every 2° with other turrets at rest.
std::vector<BlindSector> blind_sectors(const ShipClass& ship_class, std::size_t turret);

}  // namespace broadside
