#include "server/wire/content.hpp"

#include "ballistics/flight.hpp"
#include "ballistics/math.hpp"
#include "ballistics/shell_model.hpp"
#include "server/battle/gunnery/blind_sectors.hpp"
#include "server/battle/modes/mode.hpp"
#include "server/wire/enums.hpp"
#include "server/wire/modifiers.hpp"
#include "server/wire/vectors.hpp"

namespace broadside {
namespace {

void write_shell_type(const ShellType& type, v1::ShellType& out) {
  out.set_name(type.name);
  out.set_kind(wire_enum<v1::ShellKind>(type.kind));
  out.set_caliber_mm(type.caliber_mm);
  out.set_mass_kg(type.mass_kg);
  out.set_muzzle_speed_mps(type.muzzle_speed_mps);
  out.set_damage(type.damage);
  for (const Ruleset* ruleset : rulesets()) {
    if (!type.has_figures_for(ruleset->name)) continue;
    const ShellFigures figures = figures_under(type, *ruleset);
    const Drag drag = drag_of(type, figures);
    v1::ShellDrag& drag_out = *out.add_drags();
    drag_out.set_rules(std::string(ruleset->name));
    drag_out.set_area_per_mass_m2_per_kg(drag.area_per_mass_m2_per_kg);
    drag_out.set_table(wire_enum<v1::DragTable>(drag.table));
  }
  out.set_extra_json(type.extra_json);
  if (type.kind != ShellKind::torpedo) return;
  v1::TorpedoType& torpedo = *out.mutable_torpedo();
  torpedo.set_speed_mps(type.muzzle_speed_mps);
  torpedo.set_range_m(type.torpedo.range_m);
  torpedo.set_arming_m(type.torpedo.arming_m);
  torpedo.set_depth_m(type.torpedo.depth_m);
  torpedo.set_detection_m(type.torpedo.detection_m);
}

void write_handling(const Handling& handling, v1::Handling& out) {
  out.set_speed_max_mps(handling.speed_max_mps);
  out.set_astern_share(handling.astern_share);
  out.set_acceleration_mps2(handling.acceleration_mps2);
  out.set_turning_radius_m(handling.turning_radius_m);
  out.set_rudder_shift_s(handling.rudder_shift_s);
  out.set_turn_speed_loss_share(handling.turn_speed_loss_share);
  out.set_heel_deg(handling.heel_deg);
}

void write_battery(const Battery& battery, const Catalog& catalog, v1::Battery& out) {
  out.set_name(battery.name);
  for (const std::uint32_t type : battery.shell_types) {
    out.add_shell_types(catalog.shell_types[type].name);
  }
  out.set_reload_s(battery.reload_s);
  out.set_range_max_m(battery.range_max_m);
  out.set_kind(wire_enum<v1::BatteryKind>(battery.kind));
  out.set_spread_deg(battery.spread_deg);
}

void write_turret(const ShipClass& ship_class, std::size_t index, v1::Turret& out) {
  const Turret& turret = ship_class.turrets[index];
  out.set_name(turret.name);
  out.set_battery(turret.battery);
  write(turret.pivot_m, out.mutable_ship_pivot_m());
  for (const Vec3 muzzle_m : turret.muzzles_m) write(muzzle_m, out.add_ship_muzzles_m());
  const double rest_deg = degrees(turret.rest_rad);
  out.set_rest_deg(rest_deg);
  out.set_traverse_dps(turret.traverse_dps);
  out.set_arc_from_deg(rest_deg + (turret.arc ? degrees(turret.arc->from_rad) : -180));
  out.set_arc_to_deg(rest_deg + (turret.arc ? degrees(turret.arc->to_rad) : 180));
  out.set_elevation_min_deg(turret.elevation_min_deg);
  out.set_elevation_max_deg(turret.elevation_max_deg);
  for (const BlindSector& sector : blind_sectors(ship_class, index)) {
    v1::BlindSector& blind = *out.add_blind_sectors();
    blind.set_from_deg(static_cast<float>(rest_deg + sector.from_deg));
    blind.set_to_deg(static_cast<float>(rest_deg + sector.to_deg));
    blind.set_clear_elevation_deg(static_cast<float>(sector.clear_elevation_deg));
  }
}

void write_consumable(const Consumable& consumable, v1::Consumable& out) {
  out.set_name(consumable.name);
  out.set_charges(consumable.charges);
  out.set_duration_s(consumable.duration_s);
  out.set_cooldown_s(consumable.cooldown_s);
  write(consumable.modifiers, out.mutable_modifiers());
}

void write_upgrade(const Upgrade& upgrade, v1::Upgrade& out) {
  out.set_name(upgrade.name);
  write(upgrade.modifiers, out.mutable_modifiers());
  out.set_fitted(upgrade.fitted);
}

void write_ship_class(const ShipClass& ship_class, const Catalog& catalog, v1::ShipClass& out) {
  out.set_name(ship_class.name);
  out.set_hit_points(ship_class.hit_points.value_or(0));
  const Box bounds = armor_bounds(ship_class);
  write(bounds.min_m, out.mutable_ship_min_m());
  write(bounds.max_m, out.mutable_ship_max_m());
  write_handling(ship_class.handling, *out.mutable_handling());
  for (const Battery& battery : ship_class.batteries) {
    write_battery(battery, catalog, *out.add_batteries());
  }
  for (std::size_t i = 0; i < ship_class.turrets.size(); ++i) {
    write_turret(ship_class, i, *out.add_turrets());
  }
  out.set_detection_m(ship_class.detection_m);
  out.set_smoke_firing_detection_m(ship_class.smoke_firing_detection_m);
  for (const Consumable& consumable : ship_class.consumables) {
    write_consumable(consumable, *out.add_consumables());
  }
  for (const Upgrade& upgrade : ship_class.upgrades) write_upgrade(upgrade, *out.add_upgrades());
  out.set_extra_json(ship_class.extra_json);
  for (const Compartment& compartment : ship_class.compartments) {
    v1::Compartment& space = *out.add_compartments();
    space.set_name(compartment.name);
    space.set_kind(wire_enum<v1::CompartmentKind>(compartment.kind));
    write(compartment.box.center_m(), space.mutable_ship_center_m());
  }
}

void write_map(const Map& map, v1::Map& out) {
  out.set_name(map.name);
  out.set_size_x_m(map.size_x_m);
  out.set_size_z_m(map.size_z_m);
  for (const Island& island : map.islands) {
    v1::Island& land = *out.add_islands();
    for (const Vec3 corner_m : island.outline()) {
      land.add_outline_m(static_cast<float>(corner_m.x));
      land.add_outline_m(static_cast<float>(corner_m.z));
    }
    land.set_height_m(static_cast<float>(island.bounds().max_m.y));
  }
  out.set_extra_json(map.extra_json);
  for (const Zone& zone : map.zones) {
    v1::Zone& circle = *out.add_zones();
    circle.set_name(zone.name);
    circle.set_x_m(zone.center_m.x);
    circle.set_z_m(zone.center_m.z);
    circle.set_radius_m(zone.radius_m);
  }
}

void write_atmosphere(const Atmosphere& atmosphere, v1::Atmosphere& out) {
  out.set_gravity_mps2(atmosphere.gravity_mps2);
  out.set_sea_temperature_k(atmosphere.sea_temperature_k);
  out.set_sea_pressure_pa(atmosphere.sea_pressure_pa);
  out.set_lapse_k_per_m(atmosphere.lapse_k_per_m);
  out.set_gas_constant_j_per_kg_k(atmosphere.gas_constant_j_per_kg_k);
  out.set_tropopause_m(atmosphere.tropopause_m);
  out.set_pressure_exponent(atmosphere.pressure_exponent);
  out.set_stratosphere_scale_m(atmosphere.stratosphere_scale_m);
  out.set_sound_mps_per_root_k(atmosphere.sound_mps_per_root_k);
}

}  // namespace

v1::Content to_wire(const Catalog& catalog) {
  v1::Content out;
  for (const ShipClass& ship_class : catalog.ship_classes) {
    write_ship_class(ship_class, catalog, *out.add_ship_classes());
  }
  for (const ShellType& type : catalog.shell_types) write_shell_type(type, *out.add_shell_types());
  for (const std::string_view mode : mode_names()) out.add_modes(std::string(mode));
  for (const Map& map : catalog.maps) out.add_map_names(map.name);
  for (const Ruleset* ruleset : rulesets()) out.add_rulesets(std::string(ruleset->name));
  return out;
}

v1::MatchSettings to_wire(const BattleSettings& settings, const Catalog& catalog) {
  v1::MatchSettings out;
  out.set_rules(std::string(settings.rules.ruleset->name));
  out.set_mode(settings.mode);
  out.set_duration_s(settings.duration_s);
  if (find_mode(settings.mode)->has_points)
    out.set_points_to_win(static_cast<std::uint32_t>(settings.rules.points_to_win));
  out.set_tick_hz(settings.tick_hz);
  out.set_time_scale(settings.time_scale);
  write_atmosphere(settings.rules.atmosphere, *out.mutable_atmosphere());
  out.set_shell_lifetime_s(settings.rules.shell_lifetime_s);
  if (settings.map) write_map(catalog.maps[*settings.map], *out.mutable_sea_map());
  out.set_fog_of_war(settings.fog_of_war);
  out.set_on_target_deg(settings.rules.on_target_deg);
  out.set_sinking_s(settings.rules.sinking_s);
  out.set_close_spotting_m(settings.rules.close_spotting_m);
  out.set_friendly_fire_share(settings.rules.friendly_fire_share);
  return out;
}

v1::MatchSettings to_wire(const MatchPlan& plan, const Catalog& catalog) {
  v1::MatchSettings out = to_wire(plan.battle_settings(), catalog);
  out.set_kind(wire_enum<v1::MatchKind>(plan.kind));
  return out;
}

}  // namespace broadside
