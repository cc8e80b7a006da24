#pragma once

#include <optional>

#include "server/battle/catalog/map.hpp"

namespace broadside {

// Returns which way the border turns a ship that moves along `course`: 1 to port, or -1 to
// starboard. Returns nothing if the ship is clear of the border or heading back in.
std::optional<double> turn_from_border(const Map& map, Vec3 position_m, Vec3 course, double zone_m);

// The nearest point that is not beyond the border.
Vec3 within_border(const Map& map, Vec3 position_m);

}  // namespace broadside
