#pragma once

#include <unordered_map>
#include <vector>

#include "broadside/commands.hpp"
#include "server/battle/catalog/shell_models.hpp"
#include "server/battle/vision/spotting.hpp"

namespace broadside {

// Decides which teams may know of each event, and keeps what each team sees up to date. Nothing
// here is part of the battle's state.
class FogOfWar {
 public:
  FogOfWar(const TickContext& context, const ShellModels& shell_models,
           std::vector<RedactedEvent>& redacted)
      : context_(context), shell_models_(shell_models), redacted_(redacted) {}

  // Call it before anything happens to a shell, which may be gone by the end of the tick.
  void track(const Shell& shell);

  // Call it for each torpedo that ends in this tick.
  void track(const Torpedo& torpedo) { ended_torpedoes_.push_back(torpedo); }

  // Sets `known_to` on each of a tick's events, which must be in order of time, and adds sightings
  // and redacted events. Spotting runs at intervals, and also in a tick that is `urgent`.
  void update(bool urgent);

 private:
  // A shell that has had an event in this tick.
  struct ShellRecord {
    ShellTypeIndex shell_type = 0;
    ShipId owner_id = no_ship;
    Vec3 muzzle_m;
    Teams seen_by;
    std::optional<Teams> launch_seen_by;  // Set if it was launched in this tick.
  };

  // Each returns the teams that may know all of the event. There is no default, so a new kind of
  // event does not compile until it says who may know it.
  Teams audience(const ShellFired& fired);
  Teams audience(const PlateHit& hit);
  Teams audience(const WaterEntered& entered);
  Teams audience(const ShellEnded& ended);
  Teams audience(const DamageDealt& damage);
  Teams audience(const CompartmentChanged& changed);
  Teams audience(const ShipSunk& sunk);
  Teams audience(const ShipsCollided& collided);
  Teams audience(const ShipHealed& healed) const { return seen_by(healed.ship_id); }
  Teams audience(const TorpedoEnded& ended);
  Teams audience(const ConsumableUsed& used) const { return Teams::only(ship(used.ship_id).team); }
  static Teams audience(const TorpedoSeen& launch) { return Teams::only(launch.team); }
  static Teams audience(const SmokeSeen& smoke) { return Teams::only(smoke.team); }
  static Teams audience(const ShipSighted& sighted) { return Teams::only(sighted.team); }
  static Teams audience(const ShipRemoved& /*removed*/) { return Teams::all(); }
  static Teams audience(const PhaseChanged& /*changed*/) { return Teams::all(); }
  static Teams audience(const MatchStarted& /*started*/) { return Teams::all(); }
  static Teams audience(const ZoneChanged& /*changed*/) { return Teams::all(); }
  static Teams audience(const PointsChanged& /*changed*/) { return Teams::all(); }

  template <class Harm>
  Teams audience_of_harm(const Harm& harm);

  Ship& ship(ShipId ship_id) const { return context_.state.ship(ship_id); }
  Teams seen_by(ShipId ship_id) const;
  Teams team_of(ShipId attacker_id) const;

  void set_seen_by(Ship& ship, Teams teams);
  void reveal(ShipId ship_id, Teams teams);
  Teams who_sees_shell(Vec3 muzzle_m, Vec3 at_m);
  Teams reveal_shell(ShellId shell_id, Teams teams, const FlightState& state);
  void reveal_torpedo(Torpedo& torpedo, Teams teams);
  void add_redacted(decltype(Event::what) what, Teams teams);

  void store_shell_records();
  void spot_ships(bool is_due);
  void spot_shells();
  void spot_torpedoes_and_smoke();

  const TickContext& context_;
  const ShellModels& shell_models_;
  std::vector<RedactedEvent>& redacted_;

  Spotting spotting_;
  std::unordered_map<ShellId, ShellRecord> shells_;
  std::vector<Torpedo> ended_torpedoes_;
  std::vector<Event> unmarked_;
  double now_s_ = 0;  // The time of the current event.
  ShipId last_shooter_id_ = no_ship;
};

}  // namespace broadside
