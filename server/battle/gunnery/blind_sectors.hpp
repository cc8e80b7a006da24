#pragma once

#include <span>
#include <vector>

#include "server/battle/catalog/catalog.hpp"
#include "server/battle/state.hpp"

// Where a ship's own armor stands in the way of its guns. All of it is in the ship's frame.
namespace broadside {

// Whether the line from a muzzle of this turret along a unit vector meets the hull or another
// turret. Without the turrets' states, they are at rest.
//
// It is never so for a gun whose muzzle is modeled inside armor, since that has no port to fire
// through in any direction.
bool is_line_of_fire_blocked(const ShipClass& ship_class, std::size_t turret,
                             std::span<const TurretState> states, Vec3 muzzle_m, Vec3 heading);

// Between two turns from its rest, a turret must elevate this much to clear its own ship.
struct BlindSector {
  double from_deg;
  double to_deg;
  double clear_elevation_deg;
};

// A summary for clients, in rising order, sampled every 2° with the other turrets at rest.
std::vector<BlindSector> blind_sectors(const ShipClass& ship_class, std::size_t turret);

}  // namespace broadside
