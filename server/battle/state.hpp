#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ballistics/flight.hpp"
#include "server/battle/commands/command_bounds.hpp"
#include "server/battle/geometry/coordinate_frame.hpp"

// All that changes in a battle, as plain values. docs/compatibility.md says how to add a field.
namespace broadside {

enum class ModuleState : std::uint8_t { working, disabled, destroyed };

struct FireState {
  ShipId attacker_id = no_ship;
  double damaged_until_s = 0;  // Its damage has been dealt up to this time.
  double ends_s = 0;
};

// A hole between a compartment and the outside. Its height is in the ship's frame, and its other
// coordinates are from the middle of the compartment's bounds.
struct Hole {
  double x_m = 0;
  double y_m = 0;
  double z_m = 0;
  double area_m2 = 0;
  ShipId attacker_id = no_ship;
};

struct CompartmentState {
  double damage = 0;  // By shells.

  ModuleState module = ModuleState::working;
  double module_harm = 0;
  double disabled_until_s = 0;

  std::optional<FireState> fire;
  bool burnt_out = false;  // Heat alone cannot light it again.
  double heat = 0;

  double water = 0;  // 1 when it is full to the waterline at rest.
  std::vector<Hole> holes;
  bool is_flooding = false;  // One of them has been under water.
  double holes_x_m = 0;      // How far to port of its middle the water came in, on average.
};

struct TurretState {
  double turn_rad = 0;       // From its rest, about +Y. It is never wrapped.
  double last_turn_rad = 0;  // As the last tick began.
  std::uint32_t loaded_at_tick = 0;
};

// How visible a ship is to the other teams.
struct Exposure {
  Teams seen_by;  // Its own team is always among them.
  Visibility visibility = Visibility::normal;
  double struck_until_s = 0;  // After a hit or a collision, those who see it keep it in sight.
  double flash_m = 0;         // Its guns' flash shows it from this far,
  double flash_until_s = 0;   // for this long.
};

// What a ship has done. What it did to its own team does not count.
struct Score {
  double damage_dealt = 0;
  std::uint32_t ships_sunk = 0;
  std::uint32_t shells_fired = 0;
  std::uint32_t shells_hit = 0;
  std::uint32_t torpedoes_launched = 0;
  std::uint32_t torpedoes_hit = 0;
  double zones_captured = 0;   // Its shares of completed captures.
  double zones_defended = 0;   // The progress of enemy captures that its hits undid.
  double spotting_damage = 0;  // What allies did to ships that it saw and they did not.
};

// What a ship adds to its team's hit points when a verdict is given on time.
struct Stake {
  double left = 0;  // It is scaled by the share of its own hit points that the ship has left.
  double full = 0;
};

// Modifiers that a ship has for now, from a consumable, an upgrade or AddEffect.
struct Effect {
  std::string name;
  Modifiers modifiers;
  std::optional<std::uint32_t> ends_tick;  // The first tick without it.
};

struct ConsumableState {
  std::uint32_t charges_left = 0;
  std::uint32_t ready_at_tick = 0;
};

struct Ship {
  ShipId id = no_ship;
  std::uint32_t ship_class = 0;  // An index into Catalog::ship_classes.
  Team team = no_team;
  Pose pose;
  std::optional<Drift> drift;

  double throttle = 0;  // As ordered.
  double rudder = 0;    // As ordered.
  double rudder_position = 0;
  double speed_mps = 0;  // Along the keel.
  double sway_mps = 0;   // To port, after a collision.
  double heel_rad = 0;   // The part of its roll that comes of turning.

  // As TuneShip set them. `modifiers_of` combines them with the effects.
  double speed_scale = 1;
  double reload_scale = 1;
  double range_scale = 1;
  double dispersion_scale = 1;
  double damage_scale = 1;
  double detection_scale = 1;

  // The motion of the last tick.
  Vec3 velocity_mps;
  double yaw_rate_rad_per_s = 0;

  bool sunk = false;
  bool removed = false;                           // Then it is sunk too, and its lists are empty.
  std::optional<double> hit_points;               // None if it cannot sink.
  std::vector<CompartmentState> compartments;     // One for each of its class's compartments.
  std::vector<TurretState> turrets;               // One for each of its class's turrets.
  std::vector<std::optional<Vec3>> aim_points_m;  // One for each of its class's batteries.
  std::uint32_t repair_at_tick = 0;

  // The effect of the water in it.
  double flooded_share = 0;  // Of its displacement.
  double list_goal_rad = 0;
  double list_rad = 0;  // The part of its roll that is list.
  double settling_goal_m = 0;
  double settling_m = 0;  // How much lower its origin lies.
  double trim_goal_rad = 0;
  double trim_rad = 0;          // The part of its pitch that is trim.
  ShipId flooded_by = no_ship;  // Who gets the sinking, if the water sinks it.
  std::optional<double> sunk_at_s;

  Exposure exposure;
  Score score;
  std::optional<Stake>
      stake;  // If unset, both are its class's hit points, or 0 once it is removed.

  std::vector<Effect> effects;
  std::vector<ConsumableState> consumables;  // One for each of its class's consumables.
  double healable = 0;                       // The hit points that a heal can restore.
  std::uint32_t next_puff_tick = 0;          // It lays no smoke before this.
  ShipId secondary_target_id = no_ship;
  bool secondaries_hold_fire = false;

  // False only if no compartment burns, floods or is out of action. Most ticks then skip the
  // compartments. It is not stored.
  bool may_have_damage_effects = true;
};

enum class Medium : std::uint8_t {
  air,
  water,
  dry,      // Below the sea's level, but inside a ship. It flies as in air.
  unknown,  // Launched below the sea's level, and not yet classified.
};

// The stretch of its path that a shell is on. In air it is the cubic between two steps of its
// flight. In water it is a straight run from `start`, which has no end.
struct Leg {
  double start_s = 0;  // Match time.
  double end_s = 0;
  FlightState start;
  FlightState end;
};

// A ship of which a shell has passed a plate, and the first compartment that it has entered since.
struct CompartmentEntry {
  ShipId ship_id = no_ship;
  std::optional<std::uint32_t> compartment;
};

struct Shell {
  ShellId id = 0;
  std::uint32_t shell_type = 0;  // An index into Catalog::shell_types.
  ShipId owner_id = no_ship;
  Medium medium = Medium::air;
  bool fuze_armed = false;
  std::uint16_t ricochets = 0;
  std::uint32_t plates_met = 0;
  // False only if it is not entering. That spares reading `entries`, which is seldom in cache. It
  // is not stored.
  bool may_be_entering = true;
  double deadline_s = 0;  // The match time at which it bursts or expires.
  Leg leg;

  bool bursts_at_deadline = false;
  double launched_s = 0;
  FlightState launch;  // For the recap of a client that joins later.
  std::vector<CompartmentEntry> entries;
  Teams seen_by = Teams::all();
  Teams launch_seen_by = Teams::all();  // Those that know its gun, and not just its flight.
  std::optional<double> cap_off_s;      // The match time from which it has no cap.
  bool is_broken = false;
  double damage_scale = 1;  // That of its ship when it was fired.

  // Whether it has passed a plate of some ship, and not yet entered a compartment there.
  bool is_entering() const {
    const auto is_outside = [](const CompartmentEntry& entry) { return !entry.compartment; };
    return plates_met > 0 && may_be_entering && std::ranges::any_of(entries, is_outside);
  }
};

struct Torpedo {
  TorpedoId id = 0;
  std::uint32_t shell_type = 0;  // An index into Catalog::shell_types.
  ShipId owner_id = no_ship;
  Team team = no_team;
  double launched_s = 0;
  Vec3 from_m;
  Vec3 velocity_mps;
  double damage_scale = 1;  // That of its ship when it was launched.
  Teams seen_by;

  Vec3 position_m(double time_s) const { return from_m + velocity_mps * (time_s - launched_s); }
};

// An upright cylinder of smoke.
struct SmokePuff {
  Vec3 center_m;  // At sea level.
  double radius_m = 0;
  double ends_s = 0;
  Team team = no_team;
  Teams seen_by;
};

// What one ship inside a zone has added to its capture.
struct CaptureShare {
  ShipId ship_id = no_ship;
  double share = 0;
};

struct ZoneState {
  Team owner = no_team;
  Team taker = no_team;
  bool is_contested = false;
  std::vector<CaptureShare> shares;  // One for each of the taker's ships inside, in order of id.
};

// How far the battle has come.
struct BattleProgress {
  Phase phase = Phase::battle;
  double until_s = 0;                         // When the wait or the countdown ends, or 0.
  std::optional<std::uint32_t> started_tick;  // Unset if no StartBattle began the battle.
  std::vector<ZoneState> zones;               // Empty unless the mode uses the map's zones.
  std::vector<std::uint32_t> points;  // Indexed by team - 1. Empty unless the mode has points.
  std::optional<Ending> provisional_ending;  // What began the ending phase.
  std::optional<Ending> ending;

  bool is_before_start() const { return phase == Phase::waiting || phase == Phase::countdown; }
};

struct BattleState {
  std::uint32_t tick = 0;  // The next to run.
  ShellId shells_fired = 0;
  std::vector<Ship> ships;         // In order of id. See BattleSettings::ships_max.
  std::vector<Shell> shells;       // Those in flight, in no useful order.
  std::vector<Torpedo> torpedoes;  // Those that are running, in order of launch.
  std::vector<SmokePuff> smoke;    // In the order in which it was laid.
  BattleProgress progress;

  // Returns the size of `ships` if there is no such ship.
  std::size_t index_of(ShipId id) const {
    if (id - 1 < ships.size() && ships[id - 1].id == id) return id - 1;
    const auto found = std::ranges::lower_bound(ships, id, {}, &Ship::id);
    return found != ships.end() && found->id == id ? found - ships.begin() : ships.size();
  }

  bool has_ship(ShipId id) const { return index_of(id) < ships.size(); }
  Ship& ship(ShipId id) { return ships[index_of(id)]; }
  const Ship& ship(ShipId id) const { return ships[index_of(id)]; }
};

}  // namespace broadside
