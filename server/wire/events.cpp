#include "server/wire/events.hpp"

#include <cmath>

#include "ballistics/trajectory.hpp"
#include "common/check.hpp"
#include "server/battle/shells/leg.hpp"
#include "server/battle/torpedoes/launch.hpp"
#include "server/battle/vision/smoke.hpp"
#include "server/wire/enums.hpp"
#include "server/wire/progress.hpp"
#include "server/wire/vectors.hpp"

namespace broadside {
namespace {

// Positions are relative to the muzzle, so floats stay accurate to a few millimeters anywhere.
void write_knot(const FlightPoint& point, Vec3 muzzle_m, double time_scale, v1::Knot& out) {
  const Vec3 offset_m = point.state.position_m - muzzle_m;
  const Vec3 match_velocity_mps = point.state.velocity_mps * time_scale;
  out.set_after_s(static_cast<float>(point.time_s / time_scale));
  out.set_x_m(static_cast<float>(offset_m.x));
  out.set_y_m(static_cast<float>(offset_m.y));
  out.set_z_m(static_cast<float>(offset_m.z));
  out.set_vx_mps(static_cast<float>(match_velocity_mps.x));
  out.set_vy_mps(static_cast<float>(match_velocity_mps.y));
  out.set_vz_mps(static_cast<float>(match_velocity_mps.z));
}

void write_torpedo_hit(const TorpedoHit& hit, v1::TorpedoHit& out) {
  out.set_ship_id(hit.ship_id);
  out.set_plate(hit.plate);
  write(hit.ship_point_m, out.mutable_ship_point_m());
  out.set_vitals(hit.vitals);
  out.set_depth_m(hit.depth_m);
  for (const TorpedoPlate& plate : hit.plates) {
    v1::TorpedoPlate& added = *out.add_plates();
    added.set_plate(plate.plate);
    added.set_thickness_mm(plate.thickness_mm);
    added.set_depth_m(plate.depth_m);
  }
  out.set_depth_share(hit.depth_share);
  out.set_plates_share(hit.plates_share);
  out.set_damage_share(hit.damage_share);
}

struct EventWriter {
  const Battle& battle;
  v1::Event& event;

  void operator()(const ShellFired& fired) const {
    const ShellModel* const model = battle.shell_model(fired.shell_type);
    BROADSIDE_CHECK(model != nullptr);
    v1::ShellFired& out = *event.mutable_shell_fired();
    out.set_shell_id(fired.shell_id);
    write(fired.from_m, out.mutable_from_m());
    write(fired.velocity_mps, out.mutable_velocity_mps());
    out.set_shell_type(model->type().name);
    out.set_ship_id(fired.ship_id);
    out.set_seen_in_flight(fired.seen_in_flight);
    for (const FlightPoint& knot : arc_knots(model->flight(), {fired.from_m, fired.velocity_mps})) {
      write_knot(knot, fired.from_m, battle.settings().time_scale, *out.add_knots());
    }
  }

  void operator()(const PlateHit& hit) const {
    v1::PlateHit& out = *event.mutable_plate_hit();
    out.set_shell_id(hit.shell_id);
    out.set_ship_id(hit.ship_id);
    out.set_plate(hit.plate);
    out.set_outcome(wire_enum<v1::PlateOutcome>(hit.verdict.outcome));
    write(hit.point_m, out.mutable_point_m());
    write(hit.ship_point_m, out.mutable_ship_point_m());
    out.set_obliquity_deg(hit.verdict.obliquity_deg);
    out.set_thickness_mm(hit.thickness_mm);
    out.set_effective_mm(hit.verdict.effective_mm);
    out.set_penetration_mm(hit.verdict.penetration_mm);
    out.set_speed_in_mps(hit.speed_in_mps);
    out.set_speed_out_mps(hit.verdict.speed_out_mps);
    write(hit.velocity_out_mps, out.mutable_velocity_out_mps());
    out.set_fuze_armed(hit.fuze_armed);
    out.set_part(hit.turret.empty() ? "hull" : hit.turret);
    out.set_reason(wire_enum<v1::PlateReason>(hit.verdict.reason));
    out.set_ricochet_chance(hit.verdict.ricochet_chance);
    out.set_armor(to_wire(hit.armor));
    out.set_limit_speed_mps(hit.verdict.limit_speed_mps);
    if (hit.opening_mm) out.set_opening_mm(*hit.opening_mm);
    out.set_path_mm(hit.path_mm.value_or(0));
    out.set_turn_deg(hit.verdict.turn_deg);
    out.set_uncapped_extra_share(hit.verdict.uncapped_extra_share);
    out.set_loses_cap(hit.verdict.loses_cap);
    out.set_breaks_up(hit.verdict.breaks_up);
  }

  void operator()(const WaterEntered& entered) const {
    v1::WaterEntered& out = *event.mutable_water_entered();
    out.set_shell_id(entered.shell_id);
    write(entered.point_m, out.mutable_point_m());
    out.set_fall_deg(entered.fall_deg);
    if (entered.skip_velocity_mps) {
      write(*entered.skip_velocity_mps, out.mutable_skip_velocity_mps());
    }
  }

  void operator()(const ShellEnded& ended) const {
    v1::ShellEnded& out = *event.mutable_shell_ended();
    out.set_shell_id(ended.shell_id);
    out.set_reason(wire_enum<v1::EndReason>(ended.reason));
    write(ended.point_m, out.mutable_point_m());
    out.set_is_broken(ended.is_broken);
    out.set_has_faulty_fuze(ended.has_faulty_fuze);
    for (const Vec3 end_m : ended.fragments_m) {
      const auto [x, y, z] = (end_m - ended.point_m) * 100;
      for (const double cm : {x, y, z})
        out.add_fragments_cm(static_cast<std::int32_t>(std::lround(cm)));
    }
  }

  void operator()(const DamageDealt& damage) const {
    v1::DamageDealt& out = *event.mutable_damage_dealt();
    out.set_shell_id(damage.shell_id);
    out.set_ship_id(damage.ship_id);
    out.set_compartment(damage.compartment);
    if (damage.cause == DamageCause::shell)
      out.set_damage_class(wire_enum<v1::DamageClass>(damage.damage_class));
    out.set_amount(damage.amount);
    out.set_cause(wire_enum<v1::DamageCause>(damage.cause));
    out.set_attacker_id(damage.attacker_id);
    out.set_torpedo_id(damage.torpedo_id);
    if (damage.hit_points_left) out.set_hit_points_left(*damage.hit_points_left);
  }

  void operator()(const CompartmentChanged& changed) const {
    v1::CompartmentChanged& out = *event.mutable_compartment_changed();
    out.set_ship_id(changed.ship_id);
    out.set_compartment(changed.compartment);
    out.set_change(wire_enum<v1::CompartmentChange>(changed.change));
    out.set_shell_id(changed.shell_id);
    out.set_torpedo_id(changed.torpedo_id);
  }

  void operator()(const ShipSunk& sunk) const {
    v1::ShipSunk& out = *event.mutable_ship_sunk();
    out.set_ship_id(sunk.ship_id);
    out.set_attacker_id(sunk.attacker_id);
    out.set_cause(wire_enum<v1::SinkingCause>(sunk.cause));
  }

  void operator()(const ShipSighted& sighted) const {
    v1::ShipSighted& out =
        sighted.is_seen ? *event.mutable_ship_spotted() : *event.mutable_ship_lost();
    out.set_ship_id(sighted.ship_id);
    out.set_team(sighted.team);
  }

  void operator()(const ShipsCollided& collided) const {
    v1::ShipsCollided& out = *event.mutable_ships_collided();
    out.set_ship_id(collided.ship_id);
    out.set_other_ship_id(collided.other_ship_id);
    write(collided.point_m, out.mutable_point_m());
    out.set_closing_speed_mps(collided.closing_speed_mps);
  }

  void operator()(const TorpedoSeen& seen) const {
    v1::TorpedoSeen& out = *event.mutable_torpedo_seen();
    out.set_torpedo_id(seen.torpedo_id);
    out.set_shell_type(battle.catalog().shell_types[seen.shell_type].name);
    write(seen.from_m, out.mutable_from_m());
    write(seen.velocity_mps, out.mutable_velocity_mps());
    out.set_team(seen.team);
    out.set_ship_id(seen.ship_id);
    out.set_seen_running(seen.seen_running);
  }

  void operator()(const TorpedoEnded& ended) const {
    v1::TorpedoEnded& out = *event.mutable_torpedo_ended();
    out.set_torpedo_id(ended.torpedo_id);
    out.set_reason(wire_enum<v1::EndReason>(ended.reason));
    write(ended.point_m, out.mutable_point_m());
    if (ended.hit) write_torpedo_hit(*ended.hit, *out.mutable_hit());
  }

  void operator()(const ConsumableUsed& used) const {
    v1::ConsumableUsed& out = *event.mutable_consumable_used();
    out.set_ship_id(used.ship_id);
    out.set_name(used.name);
  }

  void operator()(const SmokeSeen& smoke) const {
    v1::SmokeSeen& out = *event.mutable_smoke_seen();
    out.set_x_m(static_cast<float>(smoke.center_m.x));
    out.set_z_m(static_cast<float>(smoke.center_m.z));
    out.set_radius_m(static_cast<float>(smoke.radius_m));
    out.set_ends_s(smoke.ends_s);
    out.set_team(smoke.team);
  }

  void operator()(const ShipHealed& healed) const {
    v1::ShipHealed& out = *event.mutable_ship_healed();
    out.set_ship_id(healed.ship_id);
    out.set_amount(healed.amount);
    out.set_hit_points_left(healed.hit_points_left);
  }

  void operator()(const ShipRemoved& removed) const {
    event.mutable_ship_removed()->set_ship_id(removed.ship_id);
  }

  void operator()(const PhaseChanged& changed) const {
    event.mutable_phase_changed()->set_phase(to_wire(changed.phase));
    event.mutable_phase_changed()->set_until_s(changed.until_s);
  }

  void operator()(const MatchStarted& started) const {
    event.mutable_match_started()->set_until_s(started.until_s);
  }

  void operator()(const ZoneChanged& changed) const {
    v1::ZoneChanged& out = *event.mutable_zone_changed();
    out.set_zone(changed.zone);
    out.set_name(battle.catalog().maps[*battle.settings().map].zones[changed.zone].name);
    out.set_owning_team(changed.owner);
    out.set_taking_team(changed.taker);
    out.set_progress(changed.progress);
    out.set_progress_per_s(changed.progress_per_s);
    out.set_is_contested(changed.is_contested);
  }

  void operator()(const PointsChanged& changed) const {
    for (const std::uint32_t points : changed.points)
      event.mutable_points_changed()->add_points(points);
  }
};

// Rounding can put the product slightly before or after the start of a tick.
std::uint32_t tick_at(double time_s, const BattleSettings& settings) {
  const auto tick = static_cast<std::uint32_t>(std::llround(time_s * settings.tick_hz));
  return settings.time_s(tick) > time_s ? tick - 1 : tick;
}

// An event that describes the current state is dated at the end of the last tick.
v1::Event as_of_now(decltype(Event::what) what, const Battle& battle) {
  const std::uint32_t ticks = battle.state().tick;
  return to_wire(Event{std::max(ticks, 1U) - 1, battle.settings().time_s(ticks), std::move(what)},
                 battle);
}

}  // namespace

v1::ArmorKind to_wire(ArmorKind armor) { return wire_enum<v1::ArmorKind>(armor); }

v1::Event to_wire(const Event& event, const Battle& battle) {
  v1::Event out;
  out.set_tick(event.tick);
  out.set_time_s(event.time_s);
  std::visit(EventWriter{battle, out}, event.what);
  return out;
}

v1::Event launch_to_wire(const Shell& shell, const Battle& battle) {
  const ShellFired fired{shell.id, shell.shell_type, shell.owner_id, shell.launch.position_m,
                         shell.launch.velocity_mps};
  return to_wire(Event{tick_at(shell.launched_s, battle.settings()), shell.launched_s, fired},
                 battle);
}

v1::Event sighting_to_wire(const Shell& shell, const Battle& battle) {
  const double now_s = battle.settings().time_s(battle.state().tick);
  const auto [position_m, velocity_mps] =
      state_of(shell, *battle.shell_model(shell.shell_type), now_s, battle.settings().time_scale);
  const ShellFired seen{shell.id, shell.shell_type, no_ship, position_m, velocity_mps, true};
  return as_of_now(seen, battle);
}

v1::Event launch_to_wire(const Torpedo& torpedo, const Battle& battle) {
  const double time_s = torpedo.launched_s;
  return to_wire(Event{tick_at(time_s, battle.settings()), time_s, launch_of(torpedo)}, battle);
}

v1::Event sighting_to_wire(const Torpedo& torpedo, const Battle& battle) {
  return as_of_now(sighting_of(torpedo, battle.settings().time_s(battle.state().tick)), battle);
}

v1::Event sighting_to_wire(const SmokePuff& puff, const Battle& battle) {
  return as_of_now(sighting_of(puff), battle);
}

}  // namespace broadside
