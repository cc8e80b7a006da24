#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "server/battle/ids.hpp"
#include "server/battle/pose.hpp"

// What a match can be told. Whoever makes a command from outside input sees to it that its numbers
// are finite and within the limits here; the match refuses what only it can know to be wrong.
namespace broadside {

// Each coordinate of a position. Farther out, doubles grow too coarse for the armor's grid.
inline constexpr double position_max_m = 1e6;
inline constexpr double ship_speed_max_mps = 1000;
inline constexpr double yaw_rate_max_dps = 360;

// Motion that ignores the helm.
struct Drift {
  Vec3 velocity_mps;  // In the world's frame; it does not turn with the ship.
  double yaw_rate_rad_per_s = 0;
};

struct SpawnShip {
  std::uint32_t ship_class = 0;  // An index into Catalog::ship_classes.
  std::uint32_t team = 0;
  Pose pose;
  double throttle = 0;  // It starts at the speed that this gives.
  std::optional<Drift> drift;
};

struct Steer {
  ShipId ship_id = no_ship;
  double throttle = 0;  // From -1, full astern, to 1.
  double rudder = 0;    // From -1, hard to port, to 1.
};

// Fires every gun of a battery at a point, with dispersion.
struct FireSalvo {
  ShipId ship_id = no_ship;
  std::uint32_t battery = 0;     // An index into ShipClass::batteries.
  std::uint32_t shell_type = 0;  // An index into Catalog::shell_types, and one of the battery's.
  Vec3 aim_point_m;
};

// Puts one shell in the air, with no gun and no dispersion.
struct LaunchShell {
  std::uint32_t shell_type = 0;
  ShipId owner = no_ship;  // The ship that it never hits.
  Vec3 from_m;
  Vec3 velocity_mps;  // In shell time.
  double at_s = 0;    // Match time, within the tick; an earlier time means the tick's start.
};

// Puts out every fire, plugs every hole, and restores every module that is not destroyed.
struct Repair {
  ShipId ship_id = no_ship;
};

using Command = std::variant<SpawnShip, Steer, FireSalvo, LaunchShell, Repair>;

enum class Refusal {
  unknown_ship,
  unknown_ship_class,
  unknown_battery,
  unknown_shell_type,  // Also one that the battery lacks, or that has no figures for the ruleset.
  sunk,
  reloading,
  out_of_range,
  too_many_shells,
  out_of_action,  // Every turret of the battery is.
  repair_not_ready,
};

// What came of a command.
struct Receipt {
  std::optional<Refusal> refusal;
  std::uint32_t id = 0;  // Of the ship, or the first of the shells, that it made.
};

}  // namespace broadside
