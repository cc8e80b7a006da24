#include "server/wire/snapshot.hpp"

#include <algorithm>
#include <cmath>

#include "ballistics/math.hpp"
#include "server/battle/effects/effects.hpp"
#include "server/wire/modifiers.hpp"

namespace broadside {
namespace {

// Turns −0 into 0. Protobuf omits only 0, and −0 would cost five bytes a field.
float compact(double value) { return static_cast<float>(value) + 0.0F; }

// Wraps to the range −180 to 180. Most angles are already in it, and skip the slow remainder.
double wrapped_deg(double angle_rad) {
  const double angle_deg = degrees(angle_rad);
  return std::abs(angle_deg) <= 180 ? angle_deg : std::remainder(angle_deg, 360);
}

// Writes the fields that anyone who sees the ship may know.
void write_public_state(const Ship& ship, v1::ShipState& out) {
  out.set_ship_id(ship.id);
  out.set_x_m(compact(ship.pose.position_m.x));
  out.set_y_m(compact(ship.pose.position_m.y));
  out.set_z_m(compact(ship.pose.position_m.z));
  out.set_yaw_deg(compact(wrapped_deg(ship.pose.yaw_rad)));
  out.set_pitch_deg(compact(degrees(ship.pose.pitch_rad)));
  out.set_roll_deg(compact(degrees(ship.pose.roll_rad)));
  out.set_vx_mps(compact(ship.velocity_mps.x));
  out.set_vz_mps(compact(ship.velocity_mps.z));
  out.set_yaw_rate_dps(compact(degrees(ship.yaw_rate_rad_per_s)));
  out.set_hit_points(compact(ship.hit_points.value_or(0)));
  out.set_sunk(ship.sunk);
  for (const TurretState& turret : ship.turrets) {
    const double turn_deg = wrapped_deg(turret.turn_rad);
    out.add_turret_turn_ddeg(static_cast<std::int32_t>(std::lround(10 * turn_deg)));
  }
  for (std::uint32_t i = 0; ship.may_have_damage_effects && i < ship.compartments.size(); ++i) {
    if (ship.compartments[i].fire) out.add_burning(i);
  }
}

void write_effects(const Ship& ship, const ShipClass& ship_class, v1::ShipState& out) {
  for (const ConsumableState& consumable : ship.consumables) {
    out.add_charges_left(consumable.charges_left);
    out.add_ready_at_tick(consumable.ready_at_tick);
  }
  for (const Effect& effect : ship.effects) {
    v1::ActiveEffect& active = *out.add_effects();
    active.set_name(effect.name);
    active.set_ends_tick(effect.ends_tick.value_or(0));
  }
  const Modifiers modifiers = modifiers_of(ship);
  if (modifiers != Modifiers{}) write(modifiers, out.mutable_modifiers());
  const bool can_heal =
      modifiers.heal_share_per_s > 0 ||
      std::ranges::any_of(ship_class.consumables, [](const Consumable& consumable) {
        return consumable.modifiers.heal_share_per_s > 0;
      });
  if (can_heal) out.set_healable(compact(ship.healable));
}

// Writes the fields that only the ship's own team may know.
void write_private_state(const Ship& ship, const Battle& battle, v1::ShipState& out) {
  out.set_throttle(compact(ship.throttle));
  out.set_rudder(compact(ship.rudder));
  const auto wait_s = [&](std::uint32_t until_tick) {
    return (until_tick - std::min(until_tick, battle.state().tick)) / battle.settings().tick_hz;
  };
  for (const TurretState& turret : ship.turrets) {
    const double wait_ms =
        std::min<double>(std::ceil(1000 * wait_s(turret.loaded_at_tick)), UINT32_MAX);
    out.add_loaded_in_ms(static_cast<std::uint32_t>(wait_ms));
  }
  out.set_repair_in_s(compact(wait_s(ship.repair_at_tick)));
  out.set_detected(battle.settings().fog_of_war &&
                   !ship.exposure.seen_by.without(Teams::only(ship.team)).empty());
  const ShipClass& ship_class = battle.catalog().ship_classes[ship.ship_class];
  write_effects(ship, ship_class, out);
  if (std::ranges::count(ship_class.batteries, BatteryKind::secondary, &Battery::kind) > 0) {
    out.set_secondary_target_id(ship.secondary_target_id);
    out.set_secondaries_hold_fire(ship.secondaries_hold_fire);
  }
  for (std::uint32_t i = 0; ship.may_have_damage_effects && i < ship.compartments.size(); ++i) {
    const CompartmentState& compartment = ship.compartments[i];
    if (compartment.is_flooding) out.add_flooding(i);
    if (compartment.module == ModuleState::disabled) out.add_disabled(i);
    if (compartment.module == ModuleState::destroyed) out.add_destroyed(i);
  }
}

}  // namespace

void write_snapshot(const Battle& battle, Team team, v1::Snapshot& out) {
  out.Clear();
  out.set_tick(battle.state().tick);
  out.set_time_s(battle.settings().time_s(battle.state().tick));
  for (const Ship& ship : battle.state().ships) {
    if (ship.removed || (team != no_team && !ship.exposure.seen_by.has(team))) continue;
    v1::ShipState& state = *out.add_ships();
    write_public_state(ship, state);
    if (team == no_team || team == ship.team) write_private_state(ship, battle, state);
  }
}

}  // namespace broadside
