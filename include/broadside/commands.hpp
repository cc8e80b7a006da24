#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "broadside/events.hpp"
#include "broadside/geometry.hpp"
#include "broadside/ids.hpp"
#include "broadside/modifiers.hpp"

// The commands that a battle accepts. Each coordinate of a position is within 1,000 km of the
// origin, and each angle within a million degrees of 0.
namespace broadside {

// Motion that ignores the helm. Nothing pushes a ship that has it: not ships, land or the border.
struct Drift {
  Vec3 velocity_mps{};  // In the world's frame, so it does not turn with the ship. Up to 1,000 m/s.
  double yaw_rate_rad_per_s = 0;  // Up to a turn a second.
};

struct SpawnShip {
  ShipClassIndex ship_class = 0;
  Team team = no_team;  // Or from 1 to team_count.
  Pose pose{};
  double throttle = 0;           // From -1 to 1. It starts at the speed that this gives.
  std::optional<Drift> drift{};  // Fixed at spawn: a ship either drifts or follows its helm.

  // Ignores `pose`, and places the ship in clear water at a spawn of its team, which it must then
  // have. With no map, the teams face each other from x = -5,000 and 5,000.
  bool at_team_spawn = false;

  ShipId replaces_id = no_ship;  // If this ship is afloat, it is removed and no longer counts.

  // A late ship adds nothing to its team's share of hit points. It only takes over what the ship
  // that it replaces had left.
  bool is_late = false;
  bool keeps_score = false;  // It takes over the score of the ship that it removes.
};

// Sets the helm. A ship that has a Drift ignores it.
struct Steer {
  ShipId ship_id = no_ship;
  double throttle = 0;  // From -1, full astern, to 1.
  double rudder = 0;    // From -1, hard to port, to 1.
};

// Turns a battery's turrets toward a point in the world, and keeps them on it.
struct AimBattery {
  ShipId ship_id = no_ship;
  std::uint32_t battery = 0;  // From 0, in the order of the ship's file.
  Vec3 aim_point_m{};
};

// Aims a battery, and fires, with dispersion, those of its turrets that are loaded, on target and
// have a clear line of fire. Of tubes, only the first such turret launches, in a fan about the
// bearing of the aim point.
struct FireSalvo {
  ShipId ship_id = no_ship;
  std::uint32_t battery = 0;
  ShellTypeIndex shell_type = 0;  // One of the battery's.
  Vec3 aim_point_m{};
};

// Puts one shell in the air, with no gun and no dispersion.
struct LaunchShell {
  ShellTypeIndex shell_type = 0;
  ShipId owner_id = no_ship;  // The ship that it never hits.
  Vec3 from_m{};
  Vec3 velocity_mps{};  // In shell time. Up to 3,000 m/s.
  double at_s = 0;      // Match time, up to the tick's end. One before the tick means its start.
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
  Pose pose{};
  Drift drift{};  // Its motion afterward, if it was spawned with a Drift.
  bool teleport = false;
  std::vector<double> turret_turns_rad{};  // One for each turret, or none.
};

struct RemoveShip {
  ShipId ship_id = no_ship;
};

struct DamageShip {
  ShipId ship_id = no_ship;
  double amount = 0;  // From 0 to 1e12.
  ShipId attacker_id = no_ship;
};

struct HealShip {
  ShipId ship_id = no_ship;
  double amount = 0;  // From 0 to 1e12.
};

enum class Visibility : std::uint8_t { normal, revealed, hidden };

struct TuneShip {
  ShipId ship_id = no_ship;
  std::optional<Visibility> visibility{};
  std::optional<double> speed_scale{};   // From 0 to 10.
  std::optional<double> reload_scale{};  // Scales reload time at once; from 0.01 to 100.
  std::optional<double> range_scale{};   // These four are as in Modifiers.
  std::optional<double> dispersion_scale{};
  std::optional<double> damage_scale{};
  std::optional<double> detection_scale{};
};

// Uses one charge of a consumable of the ship's file.
struct UseConsumable {
  ShipId ship_id = no_ship;
  std::string name{};
};

// Instructs a ship's secondary batteries. Those of a ship with a Drift start with `hold_fire`.
struct SetSecondaries {
  ShipId ship_id = no_ship;
  ShipId target_id = no_ship;  // They prefer it to the nearest enemy, while they can fire at it.
  bool hold_fire = false;
};

// Puts one torpedo in the water, with no tube.
struct LaunchTorpedo {
  ShellTypeIndex shell_type = 0;
  ShipId owner_id = no_ship;  // The ship that it never hits.
  Vec3 from_m{};              // Its y is ignored, since the type sets the depth.
  double yaw_rad = 0;         // Its course: at a right angle it runs toward +X.
};

// Lays one puff of smoke.
struct LaySmoke {
  Vec3 center_m{};
  double radius_m = 1;    // From 1 to 5,000.
  double duration_s = 0;  // Up to 3,600.
};

// Gives a ship an effect, in place of any of the same name.
struct AddEffect {
  ShipId ship_id = no_ship;
  std::string name{};                    // From 1 to 64 bytes, with no control characters.
  std::optional<Modifiers> modifiers{};  // Without them, those of the ship's upgrade of this name.
  double duration_s = 0;                 // 0 for no end. Up to 1,000,000.
};

struct RemoveEffect {
  ShipId ship_id = no_ship;
  std::string name{};
};

// Holds ships and weapons until a StartBattle. Both apply only in the first tick or while held.
struct HoldStart {
  double wait_s = 0;  // How long the caller means to wait, for PhaseChanged. Up to 3,600.
};

struct StartBattle {
  double countdown_s = 0;  // Up to 3,600.
};

// Later versions add kinds at the end.
using Command =
    std::variant<SpawnShip, Steer, AimBattery, FireSalvo, LaunchShell, Repair, PoseShip, RemoveShip,
                 DamageShip, HealShip, TuneShip, UseConsumable, SetSecondaries, LaunchTorpedo,
                 LaySmoke, AddEffect, RemoveEffect, HoldStart, StartBattle>;

enum class Refusal {
  unknown_ship,  // Also one that has been removed.
  unknown_ship_class,
  unknown_battery,
  unknown_shell_type,  // Also one that the battery lacks, or that has no figures for the ruleset.
  sunk,
  reloading,
  not_on_target,
  out_of_range,
  too_many_shells,  // A Simulation has room for 100,000 in flight, and 2,048 torpedoes.
  too_many_ships,   // A Simulation has no limit but its ids, which are never used again.
  out_of_action,    // Every turret of the battery is out of action.
  repair_not_ready,
  wrong_turret_count,
  on_land,            // A ship that follows a helm would be stuck on land there.
  elevation_limit,    // The guns cannot be raised or lowered far enough.
  blind_sector,       // The ship's own armor is in the line of fire.
  too_close,          // The aim point is too near for the barrels to point at it.
  nothing_to_repair,  // No fire, hole or disabled module.
  unknown_consumable,
  no_charges,
  consumable_not_ready,  // Its effect or its cooldown is not over.
  nothing_to_heal,
  automatic_battery,  // A secondary battery aims and fires by itself.
  unknown_effect,     // Or no upgrade has that name.
  too_many_effects,   // A ship has room for 32.
  too_much_smoke,     // A battle has room for 4,096 puffs.
  not_started,        // Weapons are held until the battle starts.
  battle_ending,      // They are held again once it is decided.
  already_started,
};

// The result of a command.
struct Receipt {
  std::optional<Refusal> refusal{};
  std::uint32_t id = 0;  // The id of the ship, the first shell, or the lone torpedo that it made.
};

struct TickReport {
  std::vector<Receipt> receipts;  // One for each command, in their order.
  std::vector<Event> events;      // In order of time.
  // In order of position. A team's view is those of both lists that are `known_to` it.
  std::vector<RedactedEvent> redacted_events;
};

}  // namespace broadside
