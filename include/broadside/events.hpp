#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "broadside/geometry.hpp"
#include "broadside/ids.hpp"
#include "broadside/phases.hpp"
#include "broadside/plate_verdict.hpp"

// The events that a battle produces. Points and vectors are in the world's frame unless named
// otherwise, and a shell's speeds are in shell time.
namespace broadside {

struct ShellFired {
  ShellId shell_id = 0;
  ShellTypeIndex shell_type = 0;
  ShipId ship_id = no_ship;  // The ship that fired it.
  Vec3 from_m;
  Vec3 velocity_mps;
  bool seen_in_flight = false;  // In a redacted event: `from_m` is where it was first seen.
};

struct PlateHit {
  ShellId shell_id = 0;
  ShipId ship_id = no_ship;
  std::string plate;
  double thickness_mm = 0;
  Vec3 point_m;
  Vec3 ship_point_m;        // The same, in the ship's frame.
  double speed_in_mps = 0;  // Relative to the plate, as the verdict's speed is.
  PlateVerdict verdict;
  Vec3 velocity_out_mps;
  bool fuze_armed = false;  // After the hit.
  std::string turret;       // The turret that carries the plate; empty for the hull.
  ArmorKind armor = ArmorKind::homogeneous;
  std::optional<double> opening_mm;  // The width of a gap here that the shell did not fit through.
  std::optional<double> path_mm;     // Its path in a solid plate's edge, if that is what resisted.
};

struct WaterEntered {
  ShellId shell_id = 0;
  Vec3 point_m;
  double fall_deg = 0;  // Below the level.
  // Under `detailed`: the shell did not go in, but skipped off the sea with this velocity.
  std::optional<Vec3> skip_velocity_mps;
};

enum class EndReason { burst, stopped, splash, expired, terrain, dud };

// Each shell has exactly one of these. The damage that the shell did follows it.
struct ShellEnded {
  ShellId shell_id = 0;
  EndReason reason = EndReason::expired;
  Vec3 point_m;
  std::vector<Vec3> fragments_m;  // Of a burst: where each fragment ended.
  // Under `detailed`. With either, it does not burst, and does only a share of its damage.
  bool is_broken = false;
  bool has_faulty_fuze = false;
};

enum class DamageClass { citadel, penetration, overpenetration };

enum class DamageCause { shell, fire, detonation, ramming, director, flooding, torpedo };

struct DamageDealt {
  ShellId shell_id = 0;  // Set only if a shell is the cause, as is `damage_class`.
  ShipId ship_id = no_ship;
  ShipId attacker_id = no_ship;
  std::string compartment;
  DamageClass damage_class = DamageClass::penetration;
  double amount = 0;                      // No more than the ship had left.
  std::optional<double> hit_points_left;  // None if the ship cannot sink.
  DamageCause cause = DamageCause::shell;
  TorpedoId torpedo_id = 0;  // Set only if a torpedo is the cause.
};

enum class CompartmentChange {
  fire_started,
  fire_ended,
  flooding_started,
  flooding_ended,  // Its holes are plugged. The water takes longer to pump out.
  module_disabled,
  module_destroyed,
  module_restored,
};

struct CompartmentChanged {
  ShipId ship_id = no_ship;
  std::string compartment;
  CompartmentChange change = CompartmentChange::fire_started;
  ShellId shell_id = 0;  // The shell that caused it, if one did.
  TorpedoId torpedo_id = 0;
};

enum class SinkingCause { damage, foundered, capsized };

// The wreck then goes down over the rules' `sinking_s`, and stops shells until it is gone.
struct ShipSunk {
  ShipId ship_id = no_ship;
  ShipId attacker_id = no_ship;
  SinkingCause cause = SinkingCause::damage;
};

// A team spotted an enemy ship, or lost sight of it. It occurs only under fog of war.
struct ShipSighted {
  ShipId ship_id = no_ship;
  Team team = no_team;
  bool is_seen = false;
};

struct ShipsCollided {
  ShipId ship_id = no_ship;
  ShipId other_ship_id = no_ship;  // A higher id, or none for land.
  Vec3 point_m;
  double closing_speed_mps = 0;
};

struct ShipHealed {
  ShipId ship_id = no_ship;
  double amount = 0;
  double hit_points_left = 0;
};

struct ShipRemoved {
  ShipId ship_id = no_ship;
};

// A torpedo was launched. It runs straight, at a steady speed.
struct TorpedoSeen {
  TorpedoId torpedo_id = 0;
  ShellTypeIndex shell_type = 0;
  ShipId ship_id = no_ship;  // The ship that launched it.
  Team team = no_team;
  Vec3 from_m;
  Vec3 velocity_mps;          // In match time.
  bool seen_running = false;  // In a redacted event: `from_m` is where it was first seen.
};

struct TorpedoPlate {
  std::string plate;
  double thickness_mm = 0;
  double depth_m = 0;  // Its distance from the burst.
};

// Where a torpedo met a ship, and what lay between its burst and the nearest vitals.
struct TorpedoHit {
  ShipId ship_id = no_ship;
  std::string plate;
  Vec3 ship_point_m;
  std::string vitals;  // A citadel, magazine or engine room. Empty if none, or for a dud.
  double depth_m = 0;  // The distance to it.
  std::vector<TorpedoPlate> plates;
  double depth_share = 0;   // The share of the blast that the distance lets through.
  double plates_share = 0;  // The share that the plates let through.
  double damage_share = 0;  // The share of its damage that the torpedo does.
};

// Each torpedo has exactly one of these. The damage that it did follows it.
struct TorpedoEnded {
  TorpedoId torpedo_id = 0;
  EndReason reason = EndReason::expired;  // It is a dud if it met a ship before it armed.
  Vec3 point_m;
  std::optional<TorpedoHit> hit;
};

struct ConsumableUsed {
  ShipId ship_id = no_ship;
  std::string name;
};

// A puff of smoke was laid; or, in a redacted event, a team first saw it.
struct SmokeSeen {
  Vec3 center_m;
  double radius_m = 0;
  double ends_s = 0;
  Team team = no_team;  // That of the ship that laid it.
};

// The battle began to wait, to count down or to end.
struct PhaseChanged {
  Phase phase = Phase::waiting;
  double until_s = 0;  // When the countdown or the wait ends; 0 if that is not known.
};

struct MatchStarted {
  double until_s = 0;  // The time limit; 0 if there is none.
};

// The whole state of a zone.
struct ZoneChanged {
  std::uint32_t zone = 0;  // From 0, in the order of the map's file.
  Team owner = no_team;
  Team taker = no_team;
  double progress = 0;        // Of the capture, from 0 to 1.
  double progress_per_s = 0;  // It grows at this rate until the zone's next event.
  bool is_contested = false;  // Both teams have a ship inside, which halts the capture.
};

struct PointsChanged {
  std::vector<std::uint32_t> points;  // Indexed by team - 1.
};

// Later versions may add kinds, so give a visitor a default.
struct Event {
  std::uint32_t tick = 0;  // Tick n runs from n / tick_hz to (n + 1) / tick_hz.
  double time_s = 0;       // Match time.
  std::variant<ShellFired, PlateHit, WaterEntered, ShellEnded, DamageDealt, ShipSunk,
               CompartmentChanged, ShipSighted, ShipsCollided, ShipHealed, ShipRemoved, TorpedoSeen,
               TorpedoEnded, ConsumableUsed, SmokeSeen, PhaseChanged, MatchStarted, ZoneChanged,
               PointsChanged>
      what;
  Teams known_to = Teams::all();  // Any other team would learn of something that it does not see.
};

// Under fog of war, what a team is told in place of an event that it may not know in full: a shell
// without its gun, damage without its attacker, or a burst without its fragments.
struct RedactedEvent {
  std::size_t position = 0;  // How many of the tick's events come before it.
  Event event;
};

}  // namespace broadside
