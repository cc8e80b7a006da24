#include <utility>

#include "server/journal/version1/input.hpp"
#include "server/journal/version1/version1.hpp"

namespace broadside::version1 {

// The messages of events, checkpoints and content, each with the number of fields that 1.0 had.
// Those were numbered from 1.
// clang-format off
constexpr std::pair<const char*, std::uint32_t> field_counts[]{
    {"v1.Event", 16}, {"v1.Vec3", 3}, {"v1.Knot", 7}, {"v1.ShellFired", 6}, {"v1.PlateHit", 17},
    {"v1.WaterEntered", 2}, {"v1.ShellEnded", 4}, {"v1.DamageDealt", 8}, {"v1.ShipSunk", 2},
    {"v1.ShipJoined", 6}, {"v1.MatchEnded", 3}, {"v1.Score", 6}, {"v1.CompartmentChanged", 4},
    {"v1.ShipSighted", 2}, {"v1.ShipsCollided", 4}, {"v1.ShipHealed", 3}, {"v1.ShipRemoved", 1},
    {"stored.Vec3", 3}, {"stored.Pose", 4}, {"stored.Drift", 2}, {"stored.BattleState", 4},
    {"stored.Ship", 27}, {"stored.CompartmentState", 10}, {"stored.FireState", 3},
    {"stored.TurretState", 3}, {"stored.Exposure", 5}, {"stored.Score", 4}, {"stored.Shell", 13},
    {"stored.Leg", 4}, {"stored.FlightState", 2}, {"stored.CompartmentEntry", 2},
    {"stored.Catalog", 3}, {"stored.ShipClass", 13}, {"stored.Mesh", 2}, {"stored.Plate", 4},
    {"stored.Compartment", 8}, {"stored.Box", 2}, {"stored.Handling", 7}, {"stored.Battery", 5},
    {"stored.Dispersion", 5}, {"stored.Turret", 9}, {"stored.TurretArc", 2},
    {"stored.ShellType", 14}, {"stored.ShellFigures", 3}, {"stored.Map", 6}, {"stored.Spawn", 2}};
// clang-format on

constexpr std::uint32_t teams = 2;

static void read(Input& in, stored::BattleSettings& out) {
  out.set_tick_hz(in.number());
  out.set_time_scale(in.number());
  out.set_seed(in.varint64());
  out.set_shells_max(in.varint());
  out.set_ships_max(in.varint());
  if (in.flag()) out.set_map(in.varint());
  out.set_fog_of_war(in.flag());
}

static void read(Input& in, stored::MatchPlan& out) {
  out.set_name(in.text());
  out.set_kind(in.choice(stored::MatchKind_stepped));
  read(in, *out.mutable_battle());
  out.set_flush_hz(in.number());
  out.set_seats(in.varint());
  for (std::uint32_t left = in.varint(); left > 0; --left) out.add_ships(in.varint());
  out.set_bots(in.flag());
  out.set_allows_spectators(in.flag());
  out.set_duration_s(in.number());
  out.set_abandoned_after_s(in.number());
  out.set_key(in.text());
  out.set_is_public(false);
}

static void read(Input& in, stored::NamedConstant& out) {
  out.set_key(in.text());
  out.set_value(in.number());
}

// The hash is dropped, because no later version can compute one to compare it with.
static void read(Input& in, stored::NamedHash& out) {
  out.set_name(in.text());
  in.text();
}

static void read(Input& in, stored::RecordingHeader& out) {
  out.set_server_version(in.text());
  out.set_match_id(in.varint());
  out.set_began_unix_s(in.number());
  read(in, *out.mutable_plan());
  out.mutable_rules()->set_ruleset(in.text());
  read_list(in, *out.mutable_rules()->mutable_constants());
  stored::ContentHashes& content = *out.mutable_content();
  content.set_whole(in.text());
  read_list(in, *content.mutable_ships());
  read_list(in, *content.mutable_shells());
  read_list(in, *content.mutable_maps());
  out.set_wire_content(in.text());
  out.set_wire_settings(in.text());
  out.set_teams(teams);
  for (const auto& [name, count] : field_counts) {
    stored::MessageFields& fields = *out.add_known_fields();
    fields.set_key(std::string("broadside.") + name);
    for (std::uint32_t number = 1; number <= count; ++number) fields.add_value(number);
  }
}

static void read(Input& in, stored::SpawnShip& out) {
  out.set_ship_class(in.varint());
  out.set_team(in.varint());
  read(in, *out.mutable_pose());
  out.set_throttle(in.number());
  if (in.flag()) read(in, *out.mutable_drift());
  out.set_at_team_spawn(in.flag());
}

static void read(Input& in, stored::Steer& out) {
  out.set_ship_id(in.varint());
  out.set_throttle(in.number());
  out.set_rudder(in.number());
}

static void read(Input& in, stored::AimBattery& out) {
  out.set_ship_id(in.varint());
  out.set_battery(in.varint());
  read(in, *out.mutable_aim_point_m());
}

static void read(Input& in, stored::FireSalvo& out) {
  out.set_ship_id(in.varint());
  out.set_battery(in.varint());
  out.set_shell_type(in.varint());
  read(in, *out.mutable_aim_point_m());
}

static void read(Input& in, stored::LaunchShell& out) {
  out.set_shell_type(in.varint());
  out.set_owner_id(in.varint());
  read(in, *out.mutable_from_m());
  read(in, *out.mutable_velocity_mps());
  out.set_at_s(in.number());
}

static void read(Input& in, stored::PoseShip& out) {
  out.set_ship_id(in.varint());
  read(in, *out.mutable_pose());
  read(in, *out.mutable_drift());
  out.set_teleport(in.flag());
  for (std::uint32_t left = in.varint(); left > 0; --left) out.add_turret_turns_rad(in.number());
}

static void read(Input& in, stored::DamageShip& out) {
  out.set_ship_id(in.varint());
  out.set_amount(in.number());
  out.set_attacker_id(in.varint());
}

static void read(Input& in, stored::HealShip& out) {
  out.set_ship_id(in.varint());
  out.set_amount(in.number());
}

static void read(Input& in, stored::TuneShip& out) {
  out.set_ship_id(in.varint());
  if (in.flag()) out.set_visibility(in.choice(stored::Visibility_hidden));
  if (in.flag()) out.set_speed_scale(in.number());
  if (in.flag()) out.set_reload_scale(in.number());
}

static void read(Input& in, stored::Command& out) {
  // clang-format off
  switch (in.varint64(10)) {
    case 0: return read(in, *out.mutable_spawn_ship());
    case 1: return read(in, *out.mutable_steer());
    case 2: return read(in, *out.mutable_aim_battery());
    case 3: return read(in, *out.mutable_fire_salvo());
    case 4: return read(in, *out.mutable_launch_shell());
    case 5: return out.mutable_repair()->set_ship_id(in.varint());
    case 6: return read(in, *out.mutable_pose_ship());
    case 7: return out.mutable_remove_ship()->set_ship_id(in.varint());
    case 8: return read(in, *out.mutable_damage_ship());
    case 9: return read(in, *out.mutable_heal_ship());
    default: return read(in, *out.mutable_tune_ship());
  }
  // clang-format on
}

static void read(Input& in, stored::Ticks& out) {
  out.set_first_tick(in.varint());
  while (!in.is_at_end()) {
    stored::Tick& tick = *out.add_ticks();
    read_list(in, *tick.mutable_commands());
    tick.set_digest(in.varint());
  }
}

static void read(Input& in, stored::EncodedEvent& out) {
  out.set_bytes(in.text());
  out.set_known_to(in.varint());
}

static void read(Input& in, stored::Events& out) {
  while (!in.is_at_end()) read(in, *out.add_events());
}

static void read(Input& in, stored::Seat& out) {
  out.set_id(in.varint());
  out.set_team(in.varint());
  out.set_ship_class(in.varint());
  out.set_ship_id(in.varint());
  for (int i = 0; i < 2; ++i) out.add_owner(in.varint64());
  out.set_last_order_id(in.varint());
}

static void read(Input& in, stored::IndexedOrderId& out) {
  out.set_key(in.varint());
  out.set_value(in.varint());
}

static void read(Input& in, stored::DirectorRecord& out) {
  for (int i = 0; i < 2; ++i) out.add_director(in.varint64());
  out.set_last_order_id(in.varint());
}

static void read(Input& in, stored::RosterLine& out) {
  out.set_player_name(in.text());
  out.set_seat_id(in.varint());
  out.set_is_bot(in.flag());
  out.set_joined_tick(in.varint());
  if (in.flag()) out.set_removed_tick(in.varint());
  out.set_has_fired(in.flag());
  out.set_player_id(in.text());
}

static void read(Input& in, stored::Epoch& out) {
  out.set_id(in.varint64());
  for (std::uint32_t i = 0; i <= teams; ++i) out.add_first_numbers(in.varint64());
}

static void read_list_delta(Input& in, auto& out) {
  out.set_size(in.varint());
  for (std::uint32_t left = in.varint(); left > 0; --left) {
    auto& item = *out.add_items();
    item.set_key(in.varint());
    read(in, *item.mutable_value());
  }
}

static void read(Input& in, stored::MatchStateDelta& out) {
  read_list_delta(in, *out.mutable_seats());
  read_list(in, *out.mutable_last_order_ids());
  read_list_delta(in, *out.mutable_directors());
  read_list_delta(in, *out.mutable_roster());
  read_list_delta(in, *out.mutable_epochs());
  for (std::uint32_t i = 0; i <= teams; ++i) out.add_next_event_numbers(in.varint64());
  if (in.flag()) {
    out.mutable_ending()->set_reason(in.choice(stored::EndingReason_director));
    out.mutable_ending()->set_winner(in.varint());
  }
}

static void read(Input& in, stored::RecordedFlush& out) {
  out.set_tick(in.varint());
  out.set_unix_s(in.number());
  read_list(in, *out.mutable_events());
  out.set_snapshot(in.text());
  const std::string checkpoint = in.text();
  if (!checkpoint.empty()) out.set_checkpoint(decode_checkpoint(checkpoint).SerializeAsString());
  out.set_result(in.text());
  out.set_restarted_by(in.text());
  out.set_is_save(in.flag());
  read(in, *out.mutable_delta());
}

template <class Message>
static std::string convert(std::string_view body) {
  Input in(body);
  Message message;
  read(in, message);
  in.require_end();
  return message.SerializeAsString();
}

std::string convert_record(RecordKind kind, std::string_view body) {
  if (kind == RecordKind::header) return convert<stored::RecordingHeader>(body);
  if (kind == RecordKind::ticks) return convert<stored::Ticks>(body);
  if (kind == RecordKind::events) return convert<stored::Events>(body);
  return convert<stored::RecordedFlush>(body);
}

}  // namespace broadside::version1
