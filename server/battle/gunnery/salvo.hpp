#pragma once

#include <span>
#include <variant>
#include <vector>

#include "ballistics/shell_model.hpp"
#include "server/battle/tick_context.hpp"

// Fires salvos and launches shells.
namespace broadside {

// A shell's dispersion is a function of the seed and its own id.
struct SalvoKey {
  std::uint64_t seed = 0;
  ShellId first_shell_id = 0;
};

// Returns each shell's launch state in the world's frame, or an empty list if the point is out of
// range. There must be at least one muzzle.
std::vector<FlightState> aim_guns(const Battery& battery, std::span<const Vec3> muzzles_m,
                                  const ShellModel& shell, Vec3 aim_point_m, double range_m,
                                  SalvoKey key);

// Returns the indices of the turrets that work, are loaded and bear on the aim point, or else the
// refusal of the one nearest to being ready.
std::variant<std::vector<std::size_t>, Refusal> ready_turrets(const Ship& ship,
                                                              const FireSalvo& salvo,
                                                              const CoordinateFrame& frame,
                                                              const TickContext& context);

// A battery's range under its ship's modifiers.
double gun_range_m(const Ship& ship, const Battery& battery);

bool has_room_for_shells(std::size_t count, const TickContext& context);

ShellId launch(const LaunchShell& shot, const TickContext& context);

// Fires each turret of the battery that works, is loaded, bears on the aim point and has a clear
// line of fire within its limits of elevation. The battery must be the ship's, and the shell one of
// the battery's.
Receipt fire_salvo(Ship& ship, const FireSalvo& salvo, const ShellModel& shell,
                   const TickContext& context);

}  // namespace broadside
