#pragma once

#include <vector>

#include "server/battle/catalog/catalog.hpp"
#include "server/battle/geometry/box_set_3d.hpp"

namespace broadside {

// The padding of bounds. It covers rounding and the snapping of segments to the armor's grid.
inline constexpr double slack_m = 1e-3;

// Padded bounds of a ship class and its parts, which hold at any rotation of the turrets.
struct ShipBounds {
  explicit ShipBounds(const ShipClass& ship);

  Box armor;
  double armor_radius_m = 0;  // About the ship's origin.
  double radius_m = 0;        // The same, including the compartments.

  std::vector<Box> turrets;            // Of each turret's armor.
  std::vector<double> turret_radii_m;  // About its pivot, or 0 if it has no armor.
  BoxSet3d turret_set;
  BoxSet3d compartment_set;
};

}  // namespace broadside
