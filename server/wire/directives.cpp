#include "server/wire/directives.hpp"

#include "ballistics/math.hpp"
#include "server/battle/effects/modifier_fields.hpp"
#include "server/wire/input_checks.hpp"
#include "server/wire/modifiers.hpp"
#include "server/wire/orders.hpp"

namespace broadside {
namespace {

using namespace input;

CheckResult check(const v1::Pose& pose) {
  return first_of({finite("position_m", pose.position_m()), finite("yaw_deg", pose.yaw_deg()),
                   finite("pitch_deg", pose.pitch_deg()), finite("roll_deg", pose.roll_deg()),
                   finite("velocity_mps", pose.velocity_mps()),
                   finite("yaw_rate_dps", pose.yaw_rate_dps())});
}

CheckResult check(const v1::PoseShip& order) {
  for (const double turn_deg : order.turret_turn_deg()) {
    if (CheckResult violation = finite("turret_turn_deg", turn_deg)) return violation;
  }
  return first_of({required("pose", order.has_pose()), check(order.pose())});
}

CheckResult check(const v1::FireShell& shot) {
  return first_of({required("from_m", shot.has_from_m(), shot.from_m()),
                   required("velocity_mps", shot.has_velocity_mps(), shot.velocity_mps()),
                   finite("after_s", shot.after_s())});
}

CheckResult check(const v1::TuneShip& tune) {
  return first_of({known("visibility", tune.visibility(), v1::Visibility_IsValid),
                   finite("speed_scale", tune.speed_scale()),
                   finite("reload_scale", tune.reload_scale()),
                   finite("range_scale", tune.range_scale()),
                   finite("dispersion_scale", tune.dispersion_scale()),
                   finite("damage_scale", tune.damage_scale()),
                   finite("detection_scale", tune.detection_scale())});
}

CheckResult check(const v1::LaunchTorpedo& order) {
  return first_of(
      {required("from_m", order.has_from_m(), order.from_m()), finite("yaw_deg", order.yaw_deg())});
}

CheckResult check(const v1::LaySmoke& smoke) {
  return first_of({required("center_m", smoke.has_center_m(), smoke.center_m()),
                   finite("radius_m", smoke.radius_m()), finite("duration_s", smoke.duration_s())});
}

CheckResult check(const v1::AddEffect& effect) {
  const Modifiers modifiers = from_wire(effect.modifiers());
  for (const ModifierField& field : modifier_fields()) {
    if (CheckResult violation = finite(field.name, modifiers.*field.value)) return violation;
  }
  return first_of({plain_text("name", effect.name()), finite("duration_s", effect.duration_s())});
}

// Some engines give a slight roll to starboard as 359 degrees, so the angle is wrapped. An angle
// that is out of bounds is left as it is, so that it is refused.
double tilt_rad(double angle_deg) {
  const bool is_angle = std::abs(radians(angle_deg)) <= command_angle_max_rad;
  return radians(is_angle ? std::remainder(angle_deg, 360) : angle_deg);
}

Pose pose_of(const v1::Pose& pose) {
  return {from_wire(pose.position_m()), radians(pose.yaw_deg()), tilt_rad(pose.pitch_deg()),
          tilt_rad(pose.roll_deg())};
}

Drift drift_of(const v1::Pose& pose) {
  return {from_wire(pose.velocity_mps()), radians(pose.yaw_rate_dps())};
}

DirectorAction if_in_bounds(Command command) {
  if (field_out_of_bounds(command) != nullptr) return v1::REFUSAL_OUT_OF_BOUNDS;
  return command;
}

DirectorAction to_action(const v1::SpawnShip& spawn, const Catalog& catalog) {
  const auto ship_class = index_named(catalog.ship_classes, spawn.ship_class());
  SpawnShip command{.ship_class = ship_class.value_or(0), .team = spawn.team()};
  if (spawn.follows_helm()) {
    const v1::Vec3& place_m = spawn.pose().position_m();
    command.pose = {{place_m.x(), 0, place_m.z()}, radians(spawn.pose().yaw_deg())};
    command.at_team_spawn = !spawn.has_pose();
  } else {
    command.pose = pose_of(spawn.pose());
    command.drift = drift_of(spawn.pose());
  }
  if (field_out_of_bounds(command) != nullptr || spawn.name().size() > name_bytes_max) {
    return v1::REFUSAL_OUT_OF_BOUNDS;
  }
  if (!ship_class) return v1::REFUSAL_UNKNOWN_SHIP_CLASS;
  return command;
}

DirectorAction to_action(const v1::PoseShip& order) {
  PoseShip command{order.ship_id(), pose_of(order.pose()), drift_of(order.pose()),
                   order.teleport()};
  for (const double turn_deg : order.turret_turn_deg()) {
    command.turret_turns_rad.push_back(radians(turn_deg));
  }
  return if_in_bounds(std::move(command));
}

DirectorAction to_action(const v1::FireShell& shot, const Battle& battle) {
  const auto shell_type = index_named(battle.catalog().shell_types, shot.shell_type());
  const std::uint32_t tick = battle.state().tick;
  const double at_s =
      std::min(battle.settings().time_s(tick) + shot.after_s(), battle.settings().time_s(tick + 1));
  const LaunchShell command{shell_type.value_or(0), shot.ship_id(), from_wire(shot.from_m()),
                            from_wire(shot.velocity_mps()), at_s};
  if (field_out_of_bounds(command) != nullptr || shot.after_s() < 0) {
    return v1::REFUSAL_OUT_OF_BOUNDS;
  }
  if (!shell_type) return v1::REFUSAL_UNKNOWN_SHELL_TYPE;
  return command;
}

DirectorAction to_action(const v1::LaunchTorpedo& order, const Catalog& catalog) {
  const auto shell_type = index_named(catalog.shell_types, order.shell_type());
  if (!shell_type) return v1::REFUSAL_UNKNOWN_SHELL_TYPE;
  return if_in_bounds(LaunchTorpedo{*shell_type, order.ship_id(), from_wire(order.from_m()),
                                    radians(order.yaw_deg())});
}

DirectorAction to_action(const v1::LaySmoke& smoke) {
  return if_in_bounds(LaySmoke{from_wire(smoke.center_m()), smoke.radius_m(), smoke.duration_s()});
}

DirectorAction to_action(const v1::AddEffect& effect) {
  AddEffect command{effect.ship_id(), effect.name(), std::nullopt, effect.duration_s()};
  if (effect.has_modifiers()) command.modifiers = from_wire(effect.modifiers());
  return if_in_bounds(std::move(command));
}

DirectorAction to_action(const v1::RemoveEffect& effect) {
  return if_in_bounds(RemoveEffect{effect.ship_id(), effect.name()});
}

DirectorAction to_action(const v1::DamageShip& damage) {
  return if_in_bounds(DamageShip{damage.ship_id(), damage.amount(), damage.attacker_id()});
}

DirectorAction to_action(const v1::HealShip& heal) {
  return if_in_bounds(HealShip{heal.ship_id(), heal.amount()});
}

std::optional<Visibility> visibility_of(v1::Visibility visibility) {
  if (visibility == v1::VISIBILITY_NORMAL) return Visibility::normal;
  if (visibility == v1::VISIBILITY_REVEALED) return Visibility::revealed;
  if (visibility == v1::VISIBILITY_HIDDEN) return Visibility::hidden;
  return std::nullopt;
}

DirectorAction to_action(const v1::TuneShip& tune) {
  TuneShip command{tune.ship_id(), visibility_of(tune.visibility())};
  if (tune.has_speed_scale()) command.speed_scale = tune.speed_scale();
  if (tune.has_reload_scale()) command.reload_scale = tune.reload_scale();
  if (tune.has_range_scale()) command.range_scale = tune.range_scale();
  if (tune.has_dispersion_scale()) command.dispersion_scale = tune.dispersion_scale();
  if (tune.has_damage_scale()) command.damage_scale = tune.damage_scale();
  if (tune.has_detection_scale()) command.detection_scale = tune.detection_scale();
  return if_in_bounds(command);
}

DirectorAction to_action(const v1::OrderShip& order, const Battle& battle) {
  if (!battle.state().has_ship(order.ship_id())) return v1::REFUSAL_NO_SHIP;
  return std::visit(
      [](auto outcome) -> DirectorAction { return outcome; },
      to_command(order.order(), battle.state().ship(order.ship_id()), battle.catalog()));
}

DirectorAction to_action(const v1::EndMatch& end) {
  if (end.winning_team() > team_count) return v1::REFUSAL_OUT_OF_BOUNDS;
  return EndMatch{end.winning_team()};
}

}  // namespace

std::optional<Violation> check_directive(const v1::Directive& directive) {
  switch (directive.kind_case()) {
    case v1::Directive::kSpawnShip:
      return first_of({plain_text("name", directive.spawn_ship().name()),
                       check(directive.spawn_ship().pose())});
    case v1::Directive::kPoseShip:
      return check(directive.pose_ship());
    case v1::Directive::kFireShell:
      return check(directive.fire_shell());
    case v1::Directive::kDamageShip:
      return finite("amount", directive.damage_ship().amount());
    case v1::Directive::kHealShip:
      return finite("amount", directive.heal_ship().amount());
    case v1::Directive::kTuneShip:
      return check(directive.tune_ship());
    case v1::Directive::kLaunchTorpedo:
      return check(directive.launch_torpedo());
    case v1::Directive::kLaySmoke:
      return check(directive.lay_smoke());
    case v1::Directive::kAddEffect:
      return check(directive.add_effect());
    case v1::Directive::kRemoveEffect:
    case v1::Directive::kRemoveShip:
    case v1::Directive::kEndMatch:
      return std::nullopt;
    case v1::Directive::kSpawnBot:
      return first_of(
          {plain_text("name", directive.spawn_bot().name()), check(directive.spawn_bot().pose())});
    case v1::Directive::kSendBot:
      return finite("place_m", directive.send_bot().place_m());
    case v1::Directive::kOrderShip:
      return check_order(directive.order_ship().order());
    case v1::Directive::kRespawnSeat:
      return check(directive.respawn_seat().pose());
    case v1::Directive::kSetValue:
      return first_of(
          {plain_text("key", directive.set_value().key()),
           known("audience", directive.set_value().audience(), v1::ValueAudience_IsValid)});
    case v1::Directive::kStartMatch:
      return finite("countdown_s", directive.start_match().countdown_s());
    case v1::Directive::kRefillSeat:
    case v1::Directive::kHoldStart:
      return std::nullopt;
    case v1::Directive::KIND_NOT_SET:
      break;
  }
  return bad_message("a directive is empty, or of a kind that this server does not know");
}

DirectorAction to_director_action(const v1::Directive& directive, const Battle& battle) {
  switch (directive.kind_case()) {
    case v1::Directive::kSpawnShip:
      return to_action(directive.spawn_ship(), battle.catalog());
    case v1::Directive::kPoseShip:
      return to_action(directive.pose_ship());
    case v1::Directive::kRemoveShip:
      return RemoveShip{directive.remove_ship().ship_id()};
    case v1::Directive::kFireShell:
      return to_action(directive.fire_shell(), battle);
    case v1::Directive::kDamageShip:
      return to_action(directive.damage_ship());
    case v1::Directive::kHealShip:
      return to_action(directive.heal_ship());
    case v1::Directive::kTuneShip:
      return to_action(directive.tune_ship());
    case v1::Directive::kEndMatch:
      return to_action(directive.end_match());
    case v1::Directive::kLaunchTorpedo:
      return to_action(directive.launch_torpedo(), battle.catalog());
    case v1::Directive::kLaySmoke:
      return to_action(directive.lay_smoke());
    case v1::Directive::kAddEffect:
      return to_action(directive.add_effect());
    case v1::Directive::kRemoveEffect:
      return to_action(directive.remove_effect());
    case v1::Directive::kOrderShip:
      return to_action(directive.order_ship(), battle);
    case v1::Directive::kHoldStart:
      return HoldStart{};
    case v1::Directive::kStartMatch:
      return if_in_bounds(StartBattle{directive.start_match().countdown_s()});
    // These need the match's seats, roster or values, so the host takes them itself.
    case v1::Directive::kSpawnBot:
    case v1::Directive::kSendBot:
    case v1::Directive::kRespawnSeat:
    case v1::Directive::kRefillSeat:
    case v1::Directive::kSetValue:
    case v1::Directive::KIND_NOT_SET:
      break;
  }
  return v1::REFUSAL_NOT_ALLOWED;
}

}  // namespace broadside
