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

inline constexpr double speed_scale_max = 10;
inline constexpr double reload_scale_min = 0.01;
inline constexpr double reload_scale_max = 100;

// Motion that ignores the helm. Nothing pushes a ship that has it: not ships, land or the border.
struct Drift {
  Vec3 velocity_mps;  // In the world's frame; it does not turn with the ship.
  double yaw_rate_rad_per_s = 0;
};

struct SpawnShip {
  std::uint32_t ship_class = 0;  // An index into Catalog::ship_classes.
  Team team = no_team;
  Pose pose;
  double throttle = 0;  // It starts at the speed that this gives.
  std::optional<Drift> drift;
  bool at_team_spawn = false;  // In place of `pose`: clear water at one of its team's spawns.
};

struct Steer {
  ShipId ship_id = no_ship;
  double throttle = 0;  // From -1, full astern, to 1.
  double rudder = 0;    // From -1, hard to port, to 1.
};

// Turns a battery's turrets toward a point in the world, and keeps them on it.
struct AimBattery {
  ShipId ship_id = no_ship;
  std::uint32_t battery = 0;  // An index into ShipClass::batteries.
  Vec3 aim_point_m;
};

// Aims a battery, and fires those of its turrets that are loaded and on target, with dispersion.
struct FireSalvo {
  ShipId ship_id = no_ship;
  std::uint32_t battery = 0;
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

// Moves a ship to a pose by the tick's end, sweeping what is on the way; or, if that is farther
// than the rules' `teleport_m` or `teleport_deg`, puts it there at once. A ship that answers a helm
// takes only the place and the yaw, and goes on by its helm.
struct PoseShip {
  ShipId ship_id = no_ship;
  Pose pose;
  Drift drift;  // How it goes on afterward.
  bool teleport = false;
  std::vector<double> turret_turns_rad;  // One for each turret, or none.
};

struct RemoveShip {
  ShipId ship_id = no_ship;
};

struct DamageShip {
  ShipId ship_id = no_ship;
  double amount = 0;  // 0 or more.
  ShipId attacker_id = no_ship;
};

struct HealShip {
  ShipId ship_id = no_ship;
  double amount = 0;  // 0 or more.
};

enum class Visibility : std::uint8_t { normal, revealed, hidden };

struct TuneShip {
  ShipId ship_id = no_ship;
  std::optional<Visibility> visibility;
  std::optional<double> speed_scale;
  std::optional<double> reload_scale;  // Of the time; loading that has begun is scaled too.
};

using Command = std::variant<SpawnShip, Steer, AimBattery, FireSalvo, LaunchShell, Repair, PoseShip,
                             RemoveShip, DamageShip, HealShip, TuneShip>;

enum class Refusal {
  unknown_ship,  // Also one that has been removed.
  unknown_ship_class,
  unknown_battery,
  unknown_shell_type,  // Also one that the battery lacks, or that has no figures for the ruleset.
  sunk,
  reloading,
  not_on_target,
  out_of_range,
  too_many_shells,
  too_many_ships,
  out_of_action,  // Every turret of the battery is.
  repair_not_ready,
  wrong_turret_count,
  on_land,  // Where a ship that answers a helm could never get off.
};

// What came of a command.
struct Receipt {
  std::optional<Refusal> refusal;
  std::uint32_t id = 0;  // Of the ship, or the first of the shells, that it made.
};

}  // namespace broadside
