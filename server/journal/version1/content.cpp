#include "server/journal/version1/input.hpp"
#include "server/journal/version1/version1.hpp"

namespace broadside::version1 {

static void read(Input& in, stored::Mesh& out) {
  for (std::uint32_t left = in.varint(); left > 0; --left) {
    for (int i = 0; i < 9; ++i) out.add_corners_m(in.number());
    out.add_plates(in.varint());
  }
}

static void read(Input& in, stored::Plate& out) {
  out.set_name(in.text());
  out.set_thickness_mm(in.number());
  out.set_quality(in.number());
  out.set_solid(in.flag());
}

static void read(Input& in, stored::Compartment& out) {
  out.set_name(in.text());
  out.set_kind(in.choice(stored::CompartmentKind_turret));
  read(in, *out.mutable_box()->mutable_min_m());
  read(in, *out.mutable_box()->mutable_max_m());
  if (in.flag()) read(in, *out.mutable_mesh());
  out.set_volume_m3(in.number());
  if (in.flag()) out.set_hit_points(in.number());
  if (in.flag()) out.set_module_hit_points(in.number());
  if (in.flag()) out.set_turret(in.varint());
}

static void read(Input& in, stored::Handling& out) {
  out.set_speed_max_mps(in.number());
  out.set_astern_share(in.number());
  out.set_acceleration_mps2(in.number());
  out.set_turning_radius_m(in.number());
  out.set_rudder_shift_s(in.number());
  out.set_turn_speed_loss_share(in.number());
  out.set_heel_deg(in.number());
}

static void read(Input& in, stored::Battery& out) {
  out.set_name(in.text());
  for (std::uint32_t left = in.varint(); left > 0; --left) out.add_shell_types(in.varint());
  out.set_reload_s(in.number());
  out.set_range_max_m(in.number());
  stored::Dispersion& dispersion = *out.mutable_dispersion();
  dispersion.set_slope(in.number());
  dispersion.set_base_m(in.number());
  dispersion.set_taper_m(in.number());
  for (int i = 0; i < 3; ++i) dispersion.add_vertical_ratio(in.number());
  dispersion.set_sigma(in.number());
}

static void read(Input& in, stored::Turret& out) {
  out.set_name(in.text());
  out.set_battery(in.varint());
  read(in, *out.mutable_pivot_m());
  read_list(in, *out.mutable_muzzles_m());
  out.set_rest_rad(in.number());
  out.set_traverse_dps(in.number());
  if (in.flag()) {
    out.mutable_arc()->set_from_rad(in.number());
    out.mutable_arc()->set_to_rad(in.number());
  }
  if (in.flag()) out.set_module(in.varint());
  read(in, *out.mutable_armor());
}

static void read(Input& in, stored::ShipClass& out) {
  out.set_name(in.text());
  if (in.flag()) out.set_hit_points(in.number());
  read(in, *out.mutable_armor());
  read_list(in, *out.mutable_plates());
  read_list(in, *out.mutable_compartments());
  read(in, *out.mutable_handling());
  read_list(in, *out.mutable_batteries());
  read_list(in, *out.mutable_turrets());
  read_list(in, *out.mutable_outline());
  out.set_detection_m(in.number());
  out.set_fire_duration_s(in.number());
  if (in.flag()) out.set_displacement_t(in.number());
  out.set_extra_json(in.text());
}

static void read(Input& in, stored::RulesetFigures& out) {
  out.set_key(in.text());
  stored::ShellFigures& figures = *out.mutable_value();
  figures.set_drag_table(in.choice(stored::DragTable_g7));
  figures.set_drag_factor(in.number());
  for (int i = 0; i < 4; ++i) figures.add_piercing(in.number());
}

static void read(Input& in, stored::ShellType& out) {
  out.set_name(in.text());
  out.set_kind(in.choice(stored::ShellKind_sap));
  out.set_caliber_mm(in.number());
  out.set_mass_kg(in.number());
  out.set_muzzle_speed_mps(in.number());
  out.set_damage(in.number());
  out.set_fuze_delay_s(in.number());
  out.set_fuze_threshold_mm(in.number());
  out.set_penetration_mm(in.number());
  out.set_fire_chance(in.number());
  for (int i = 0; i < 2; ++i) out.add_ricochet_deg(in.number());
  out.set_water_drag(in.number());
  read_list(in, *out.mutable_figures());
  out.set_extra_json(in.text());
}

static void read(Input& in, stored::Spawn& out) {
  out.set_team(in.varint());
  read(in, *out.mutable_pose());
}

static void read(Input& in, stored::Map& out) {
  out.set_name(in.text());
  out.set_size_x_m(in.number());
  out.set_size_z_m(in.number());
  read_list(in, *out.mutable_spawns());
  read_list(in, *out.mutable_islands());
  out.set_extra_json(in.text());
}

stored::Catalog decode_catalog(std::string_view bytes) {
  Input in(bytes);
  stored::Catalog out;
  read_list(in, *out.mutable_ship_classes());
  read_list(in, *out.mutable_shell_types());
  read_list(in, *out.mutable_maps());
  in.require_end();
  return out;
}

}  // namespace broadside::version1
