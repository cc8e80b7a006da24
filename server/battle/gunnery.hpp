#pragma once

#include <span>
#include <vector>

#include "ballistics/shell_model.hpp"
#include "server/battle/catalog.hpp"
#include "server/battle/ids.hpp"
#include "server/battle/pose.hpp"

namespace broadside {

// What a salvo's dispersion is drawn from: each shell's is a function of the seed and its own id.
struct SalvoKey {
  std::uint64_t seed;
  ShellId first_shell_id;
};

// How each shell leaves its muzzle when these guns of a battery fire at a point. Empty if the point
// is out of range.
std::vector<FlightState> lay_guns(const Battery& battery, std::span<const Vec3> muzzles_m,
                                  const ShellModel& shell, const Frame& ship, Vec3 aim_point_m,
                                  SalvoKey key);

}  // namespace broadside
