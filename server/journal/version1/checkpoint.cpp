#include "server/journal/version1/input.hpp"
#include "server/journal/version1/version1.hpp"

namespace broadside::version1 {

static std::uint32_t word(Input& in) { return in.fixed<std::uint32_t>(); }

static void read(Input& in, stored::CompartmentState& out) {
  out.set_damage(in.number());
  out.set_module(in.choice(stored::ModuleState_destroyed));
  out.set_module_harm(in.number());
  out.set_disabled_until_s(in.number());
  if (in.flag()) {
    stored::FireState& fire = *out.mutable_fire();
    fire.set_attacker_id(word(in));
    fire.set_damaged_until_s(in.number());
    fire.set_ends_s(in.number());
  }
  out.set_burnt_out(in.flag());
  out.set_heat(in.number());
  out.set_water(in.number());
  const double inflow_m3_per_s = in.number();
  out.set_holes_x_m(in.number());
  // Version 1 has only the flow through all holes. One hole at a depth of 1 m lets in as much.
  out.set_is_flooding(inflow_m3_per_s > 0);
  if (!out.is_flooding()) return;
  constexpr double inflow_mps_at_1_m = 2.657;
  stored::Hole& hole = *out.add_holes();
  hole.set_x_m(out.holes_x_m());
  hole.set_y_m(-1);
  hole.set_area_m2(inflow_m3_per_s / inflow_mps_at_1_m);
}

static void read(Input& in, stored::TurretState& out) {
  out.set_turn_rad(in.number());
  out.set_last_turn_rad(in.number());
  out.set_loaded_at_tick(word(in));
}

static void read(Input& in, stored::OptionalVec3& out) {
  if (in.flag()) read(in, *out.mutable_value());
}

static void read(Input& in, stored::Exposure& out) {
  out.set_seen_by(in.fixed<std::uint8_t>());
  out.set_visibility(in.choice(stored::Visibility_hidden));
  out.set_struck_until_s(in.number());
  out.set_flash_m(in.number());
  out.set_flash_until_s(in.number());
}

static void read(Input& in, stored::Score& out) {
  out.set_damage_dealt(in.number());
  out.set_ships_sunk(word(in));
  out.set_shells_fired(word(in));
  out.set_shells_hit(word(in));
}

static void read(Input& in, stored::Ship& out) {
  out.set_id(word(in));
  out.set_ship_class(word(in));
  out.set_team(word(in));
  read(in, *out.mutable_pose());
  if (in.flag()) read(in, *out.mutable_drift());
  out.set_throttle(in.number());
  out.set_rudder(in.number());
  out.set_rudder_position(in.number());
  out.set_speed_mps(in.number());
  out.set_sway_mps(in.number());
  out.set_heel_rad(in.number());
  out.set_speed_scale(in.number());
  out.set_reload_scale(in.number());
  read(in, *out.mutable_velocity_mps());
  out.set_yaw_rate_rad_per_s(in.number());
  out.set_sunk(in.flag());
  out.set_removed(in.flag());
  if (in.flag()) out.set_hit_points(in.number());
  read_list(in, word(in), *out.mutable_compartments());
  read_list(in, word(in), *out.mutable_turrets());
  read_list(in, word(in), *out.mutable_aim_points_m());
  out.set_repair_at_tick(word(in));
  out.set_flooded_share(in.number());
  out.set_list_goal_rad(in.number());
  out.set_list_rad(in.number());
  read(in, *out.mutable_exposure());
  read(in, *out.mutable_score());
}

static void read(Input& in, stored::FlightState& out) {
  read(in, *out.mutable_position_m());
  read(in, *out.mutable_velocity_mps());
}

static void read(Input& in, stored::Leg& out) {
  out.set_start_s(in.number());
  out.set_end_s(in.number());
  read(in, *out.mutable_start());
  read(in, *out.mutable_end());
}

static void read(Input& in, stored::CompartmentEntry& out) {
  out.set_ship_id(word(in));
  out.set_compartment(word(in));
}

static void read(Input& in, stored::Shell& out) {
  out.set_id(word(in));
  out.set_shell_type(word(in));
  out.set_owner_id(word(in));
  out.set_medium(in.choice(stored::Medium_unknown));
  out.set_fuze_armed(in.flag());
  out.set_ricochets(in.fixed<std::uint16_t>());
  out.set_deadline_s(in.number());
  read(in, *out.mutable_leg());
  out.set_bursts_at_deadline(in.flag());
  word(in);  // The ship around a dry shell, which is now found from the shell's position.
  out.set_plates_met(word(in));
  out.set_launched_s(in.number());
  read(in, *out.mutable_launch());
  read_list(in, word(in), *out.mutable_entries());
}

stored::BattleState decode_checkpoint(std::string_view bytes) {
  constexpr std::string_view preamble{"BSST\1\0\0\0", 8};
  require(bytes.starts_with(preamble), "a checkpoint's format");
  Input in(bytes.substr(preamble.size()));
  stored::BattleState out;
  out.set_tick(word(in));
  out.set_shells_fired(word(in));
  read_list(in, word(in), *out.mutable_ships());
  read_list(in, word(in), *out.mutable_shells());
  in.fixed<std::uint64_t>();  // A checksum, which the record's own makes redundant.
  in.require_end();
  return out;
}

}  // namespace broadside::version1
