#include "server/battle/vision/fog_of_war.hpp"

#include <algorithm>
#include <utility>

#include "server/battle/shells/leg.hpp"
#include "server/battle/torpedoes/launch.hpp"
#include "server/battle/vision/smoke.hpp"

namespace broadside {
namespace {

// Whether a ship may have stopped a fragment of a burst. The fragment's endpoint would reveal it.
bool is_in_the_way(const Ship& ship, const ShipClass& ship_class, const ShellEnded& burst,
                   double tick_s) {
  const Box& hull = ship_class.armor.bounds();
  Box cloud{burst.point_m, burst.point_m};
  for (const Vec3 end_m : burst.fragments_m) cloud.add(end_m);
  const double reach_m = length(cloud.size_m()) + length(ship.velocity_mps) * tick_s + 1;
  if (length(burst.point_m - ship.pose.position_m) > reach_m + 2 * radius_m(hull)) return false;
  const CoordinateFrame frame(ship.pose);
  const Box near = swept_bounds(ship_class).padded(length(ship.velocity_mps) * tick_s + 1);
  return std::ranges::any_of(burst.fragments_m,
                             [&](Vec3 end_m) { return near.holds(frame.ship_from_world(end_m)); });
}

}  // namespace

void FogOfWar::track(const Shell& shell) {
  shells_.try_emplace(shell.id, ShellRecord{shell.shell_type, shell.owner_id,
                                            shell.launch.position_m, shell.seen_by});
}

void FogOfWar::update(bool urgent) {
  spotting_.invalidate();
  last_shooter_id_ = no_ship;
  unmarked_.clear();
  std::swap(unmarked_, context_.events);
  for (Event& event : unmarked_) {
    now_s_ = event.time_s;
    event.known_to =
        std::visit([this](const auto& what) { return this->audience(what); }, event.what);
    context_.events.push_back(std::move(event));
  }

  now_s_ = context_.tick_end_s();
  const auto interval =
      std::llround(context_.rules().lookout_interval_s * context_.settings.tick_hz);
  const bool is_due = interval <= 1 || context_.state.tick % interval == 0;
  store_shell_records();
  spot_ships(is_due || urgent);
  ended_torpedoes_.clear();
  if (!is_due) return;
  spot_shells();
  spot_torpedoes_and_smoke();
}

Teams FogOfWar::audience(const ShellFired& fired) {
  // Teams that see the muzzle flash see the launch, without waiting for the next spotting update.
  if (fired.ship_id != no_ship && std::exchange(last_shooter_id_, fired.ship_id) != fired.ship_id) {
    Ship& shooter = ship(fired.ship_id);
    if (!shooter.removed) {
      set_seen_by(shooter, shooter.exposure.seen_by | spotting_.who_sees(shooter, context_));
    }
  }
  const Teams teams = seen_by(fired.ship_id);
  shells_[fired.shell_id] = {fired.shell_type, fired.ship_id, fired.from_m, teams, teams};
  return teams;
}

Teams FogOfWar::audience(const PlateHit& hit) {
  reveal(hit.ship_id, team_of(shells_.at(hit.shell_id).owner_id));
  reveal_shell(hit.shell_id, seen_by(hit.ship_id), {hit.point_m, hit.velocity_out_mps});
  return seen_by(hit.ship_id);
}

Teams FogOfWar::audience(const WaterEntered& entered) {
  const Teams near = who_sees_shell(shells_.at(entered.shell_id).muzzle_m, entered.point_m);
  return reveal_shell(entered.shell_id, near,
                      {entered.point_m, entered.skip_velocity_mps.value_or(Vec3{})});
}

Teams FogOfWar::audience(const ShellEnded& ended) {
  Teams see_fragments = Teams::all();
  if (!ended.fragments_m.empty()) {
    for (const Ship& other : context_.state.ships) {
      if (other.removed ||
          !is_in_the_way(other, context_.class_of(other), ended, context_.tick_s())) {
        continue;
      }
      reveal(other.id, team_of(shells_.at(ended.shell_id).owner_id));
      see_fragments = see_fragments & other.exposure.seen_by;
    }
  }
  const Teams near = who_sees_shell(shells_.at(ended.shell_id).muzzle_m, ended.point_m);
  const Teams teams = reveal_shell(ended.shell_id, near, {ended.point_m, {}});
  add_redacted(ShellEnded{ended.shell_id, ended.reason, ended.point_m},
               teams.without(see_fragments));
  return teams & see_fragments;
}

// A team that sees the victim learns of the torpedo. One that knows only the torpedo learns where
// it ended, and nothing of the ship.
Teams FogOfWar::audience(const TorpedoEnded& ended) {
  Torpedo& torpedo = *std::ranges::find(ended_torpedoes_, ended.torpedo_id, &Torpedo::id);
  if (!ended.hit) return torpedo.seen_by;
  reveal(ended.hit->ship_id, team_of(torpedo.owner_id));
  const Teams see_victim = seen_by(ended.hit->ship_id);
  reveal_torpedo(torpedo, see_victim);
  add_redacted(TorpedoEnded{ended.torpedo_id, ended.reason, ended.point_m},
               torpedo.seen_by.without(see_victim));
  return see_victim;
}

Teams FogOfWar::audience(const DamageDealt& damage) {
  if (damage.cause == DamageCause::shell) reveal(damage.ship_id, team_of(damage.attacker_id));
  return audience_of_harm(damage);
}

Teams FogOfWar::audience(const CompartmentChanged& changed) { return audience_of_harm(changed); }

Teams FogOfWar::audience(const ShipSunk& sunk) {
  reveal(sunk.ship_id, team_of(sunk.attacker_id));
  return audience_of_harm(sunk);
}

Teams FogOfWar::audience(const ShipsCollided& collided) {
  if (collided.other_ship_id != no_ship) {
    reveal(collided.ship_id, team_of(collided.other_ship_id));
    reveal(collided.other_ship_id, team_of(collided.ship_id));
  }
  return seen_by(collided.ship_id) & seen_by(collided.other_ship_id);
}

// A team that sees the victim receives the event, but without an attacker or a shell that it does
// not see.
template <class Harm>
Teams FogOfWar::audience_of_harm(const Harm& harm) {
  Teams see_attacker = Teams::all();
  Teams see_shell = Teams::all();
  if constexpr (requires { harm.attacker_id; }) see_attacker = seen_by(harm.attacker_id);
  if constexpr (requires { harm.shell_id; }) {
    if (harm.shell_id != 0) see_shell = shells_.at(harm.shell_id).seen_by;
  }
  const Teams see_all = seen_by(harm.ship_id) & see_attacker & see_shell;
  for (Team team = 1; team <= team_count; ++team) {
    if (!seen_by(harm.ship_id).without(see_all).has(team)) continue;
    Harm part = harm;
    if constexpr (requires { harm.attacker_id; }) {
      if (!see_attacker.has(team)) part.attacker_id = no_ship;
    }
    if constexpr (requires { harm.shell_id; }) {
      if (!see_shell.has(team)) part.shell_id = 0;
    }
    add_redacted(std::move(part), Teams::only(team));
  }
  return see_all;
}

// An event that names no ship has none to hide.
Teams FogOfWar::seen_by(ShipId ship_id) const {
  return ship_id == no_ship ? Teams::all() : ship(ship_id).exposure.seen_by;
}

// With no attacker, the director is the cause, and every team counts as the attacker's.
Teams FogOfWar::team_of(ShipId attacker_id) const {
  return attacker_id == no_ship ? Teams::all() : Teams::only(ship(attacker_id).team);
}

void FogOfWar::set_seen_by(Ship& ship, Teams teams) {
  for (Team team = 1; team <= team_count; ++team) {
    if (teams.has(team) == ship.exposure.seen_by.has(team)) continue;
    context_.events.push_back({context_.state.tick, now_s_,
                               ShipSighted{ship.id, team, teams.has(team)}, Teams::only(team)});
  }
  ship.exposure.seen_by = teams;
}

// Reveals a ship to teams that have hit it. A hit from its own team reveals it to nobody.
void FogOfWar::reveal(ShipId ship_id, Teams teams) {
  Ship& struck = ship(ship_id);
  if (teams.without(Teams::only(struck.team)).empty()) return;
  struck.exposure.struck_until_s = now_s_ + context_.rules().struck_spotting_s;
  set_seen_by(struck, struck.exposure.seen_by | teams);
}

// Announces a shell to those of `teams` that do not know of it. Returns all teams that now do.
Teams FogOfWar::reveal_shell(ShellId shell_id, Teams teams, const FlightState& state) {
  ShellRecord& shell = shells_.at(shell_id);
  add_redacted(
      ShellFired{shell_id, shell.shell_type, no_ship, state.position_m, state.velocity_mps, true},
      teams.without(shell.seen_by));
  shell.seen_by = shell.seen_by | teams;
  return shell.seen_by;
}

void FogOfWar::reveal_torpedo(Torpedo& torpedo, Teams teams) {
  add_redacted(sighting_of(torpedo, now_s_), teams.without(torpedo.seen_by));
  torpedo.seen_by = torpedo.seen_by | teams;
}

void FogOfWar::add_redacted(decltype(Event::what) what, Teams teams) {
  if (teams.empty()) return;
  redacted_.push_back(
      {context_.events.size(), {context_.state.tick, now_s_, std::move(what), teams}});
}

void FogOfWar::store_shell_records() {
  if (shells_.empty()) return;
  for (Shell& shell : context_.state.shells) {
    const auto record = shells_.find(shell.id);
    if (record == shells_.end()) continue;
    shell.seen_by = record->second.seen_by;
    shell.launch_seen_by = record->second.launch_seen_by.value_or(shell.launch_seen_by);
  }
  shells_.clear();
}

void FogOfWar::spot_ships(bool is_due) {
  for (Ship& ship : context_.state.ships) {
    const double fades_s = ship.exposure.struck_until_s;
    const bool fades = fades_s > context_.tick_start_s() && fades_s <= context_.tick_end_s();
    if (!ship.removed && (is_due || fades)) set_seen_by(ship, spotting_.who_sees(ship, context_));
  }
}

// A shell is seen only once it is nearer to the observer than to its gun.
Teams FogOfWar::who_sees_shell(Vec3 muzzle_m, Vec3 at_m) {
  const double sight_m = std::min(context_.rules().shell_sight_m, length(at_m - muzzle_m));
  return spotting_.who_is_near(at_m, sight_m, context_);
}

// In flight, it is seen only on its way down.
void FogOfWar::spot_shells() {
  for (Shell& shell : context_.state.shells) {
    if (shell.seen_by == Teams::all()) continue;
    const FlightState now =
        state_of(shell, shell_models_[shell.shell_type], now_s_, context_.settings.time_scale);
    if (now.velocity_mps.y >= 0) continue;
    const Teams near = who_sees_shell(shell.launch.position_m, now.position_m);
    add_redacted(
        ShellFired{shell.id, shell.shell_type, no_ship, now.position_m, now.velocity_mps, true},
        near.without(shell.seen_by));
    shell.seen_by = shell.seen_by | near;
  }
}

void FogOfWar::spot_torpedoes_and_smoke() {
  for (Torpedo& torpedo : context_.state.torpedoes) {
    reveal_torpedo(torpedo, spotting_.who_sees(torpedo, context_));
  }
  for (SmokePuff& puff : context_.state.smoke) {
    const Teams teams = spotting_.who_sees(puff, context_);
    add_redacted(sighting_of(puff), teams.without(puff.seen_by));
    puff.seen_by = teams;
  }
}

}  // namespace broadside
