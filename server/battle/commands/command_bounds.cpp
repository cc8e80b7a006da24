#include "server/battle/commands/command_bounds.hpp"

#include "ballistics/shell_type.hpp"
#include "ballistics/vec3.hpp"
#include "server/battle/effects/modifier_fields.hpp"

namespace broadside {
namespace {

struct Bound {
  const char* field;
  bool holds;
};

const char* first_violated(std::initializer_list<Bound> bounds) {
  const auto* const violated = std::ranges::find(bounds, false, &Bound::holds);
  return violated != bounds.end() ? violated->field : nullptr;
}

bool is_angle(double angle_rad) { return std::abs(angle_rad) <= command_angle_max_rad; }
bool is_amount(double amount) { return is_within(amount, 0, command_amount_max); }
bool is_control_value(double position) { return is_within(position, -1, 1); }

bool is_in_bounds(const Pose& pose) {
  return is_in_world(pose.position_m) && is_angle(pose.yaw_rad) && is_angle(pose.pitch_rad) &&
         is_angle(pose.roll_rad);
}

bool is_in_bounds(const Drift& drift) {
  return length(drift.velocity_mps) <= ship_speed_max_mps &&
         std::abs(drift.yaw_rate_rad_per_s) <= radians(yaw_rate_max_dps);
}

struct BoundsCheck {
  const char* operator()(const SpawnShip& spawn) const {
    return first_violated({{"team", is_within(spawn.team, spawn.at_team_spawn ? 1 : 0, team_count)},
                           {"pose", is_in_bounds(spawn.pose)},
                           {"throttle", is_control_value(spawn.throttle)},
                           {"drift", is_in_bounds(spawn.drift.value_or(Drift{}))}});
  }
  const char* operator()(const Steer& steer) const {
    return first_violated({{"throttle", is_control_value(steer.throttle)},
                           {"rudder", is_control_value(steer.rudder)}});
  }
  const char* operator()(const AimBattery& aim) const {
    return first_violated({{"aim_point_m", is_in_world(aim.aim_point_m)}});
  }
  const char* operator()(const FireSalvo& salvo) const {
    return first_violated({{"aim_point_m", is_in_world(salvo.aim_point_m)}});
  }
  const char* operator()(const LaunchShell& shot) const {
    return first_violated({{"from_m", is_in_world(shot.from_m)},
                           {"velocity_mps", length(shot.velocity_mps) <= shell_speed_max_mps},
                           {"at_s", std::isfinite(shot.at_s)}});
  }
  const char* operator()(const Repair& /*repair*/) const { return nullptr; }
  const char* operator()(const PoseShip& order) const {
    return first_violated(
        {{"pose", is_in_bounds(order.pose)},
         {"drift", is_in_bounds(order.drift)},
         {"turret_turns_rad", std::ranges::all_of(order.turret_turns_rad, is_angle)}});
  }
  const char* operator()(const RemoveShip& /*removal*/) const { return nullptr; }
  const char* operator()(const DamageShip& damage) const {
    return first_violated({{"amount", is_amount(damage.amount)}});
  }
  const char* operator()(const HealShip& heal) const {
    return first_violated({{"amount", is_amount(heal.amount)}});
  }
  const char* operator()(const HoldStart& hold) const {
    return first_violated({{"wait_s", is_within(hold.wait_s, 0, start_delay_max_s)}});
  }
  const char* operator()(const StartBattle& start) const {
    return first_violated({{"countdown_s", is_within(start.countdown_s, 0, start_delay_max_s)}});
  }
  const char* operator()(const TuneShip& tune) const {
    if (tune.visibility > Visibility::hidden) return "visibility";
    return modifier_out_of_range({tune.speed_scale.value_or(1), tune.reload_scale.value_or(1),
                                  tune.range_scale.value_or(1), tune.dispersion_scale.value_or(1),
                                  tune.damage_scale.value_or(1), tune.detection_scale.value_or(1)});
  }
  const char* operator()(const UseConsumable& use) const {
    return first_violated({{"name", is_effect_name(use.name)}});
  }
  const char* operator()(const SetSecondaries& /*order*/) const { return nullptr; }
  const char* operator()(const LaunchTorpedo& order) const {
    return first_violated(
        {{"from_m", is_in_world(order.from_m)}, {"yaw_rad", is_angle(order.yaw_rad)}});
  }
  const char* operator()(const LaySmoke& smoke) const {
    return first_violated({{"center_m", is_in_world(smoke.center_m)},
                           {"radius_m", is_within(smoke.radius_m, 1, smoke_radius_max_m)},
                           {"duration_s", is_within(smoke.duration_s, 0, smoke_life_max_s)}});
  }
  const char* operator()(const AddEffect& effect) const {
    return first_violated(
        {{"name", is_effect_name(effect.name)},
         {"modifiers", modifier_out_of_range(effect.modifiers.value_or(Modifiers{})) == nullptr},
         {"duration_s", is_within(effect.duration_s, 0, effect_duration_max_s)}});
  }
  const char* operator()(const RemoveEffect& effect) const {
    return first_violated({{"name", is_effect_name(effect.name)}});
  }
};

}  // namespace

bool is_in_world(Vec3 point_m) {
  return std::abs(point_m.x) <= position_max_m && std::abs(point_m.y) <= position_max_m &&
         std::abs(point_m.z) <= position_max_m;
}

const char* field_out_of_bounds(const Command& command) {
  return std::visit(BoundsCheck{}, command);
}

}  // namespace broadside
