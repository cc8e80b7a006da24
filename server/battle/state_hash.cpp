#include "server/battle/state_hash.hpp"

#include <bit>
#include <concepts>
#include <string>

#include <xxhash.h>

namespace broadside {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class Value, class... Types>
concept OneOf = (std::same_as<Value, Types> || ...);

// Collects the bytes of every member, without padding. A structured binding must name all members,
// so one that is added to the state but not here does not compile.
class StateBytes {
 public:
  void add(const auto&... values) { (add_one(values), ...); }

  std::string bytes;

 private:
  template <class Value>
  void add_one(const Value& value) {
    if constexpr (std::is_scalar_v<Value> || std::same_as<Value, Teams>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (OneOf<Value, FlightState, Drift, CompartmentEntry, ConsumableState, Stake,
                               CaptureShare, Ending>) {
      const auto& [a, b] = value;
      add(a, b);
    } else if constexpr (OneOf<Value, Vec3, FireState, TurretState, Effect>) {
      const auto& [a, b, c] = value;
      add(a, b, c);
    } else if constexpr (OneOf<Value, Pose, Leg, ZoneState>) {
      const auto& [a, b, c, d] = value;
      add(a, b, c, d);
    } else if constexpr (OneOf<Value, Exposure, Hole, SmokePuff>) {
      const auto& [a, b, c, d, e] = value;
      add(a, b, c, d, e);
    } else if constexpr (OneOf<Value, BattleState, BattleProgress>) {
      const auto& [a, b, c, d, e, f, g] = value;
      add(a, b, c, d, e, f, g);
    } else if constexpr (OneOf<Value, Torpedo, Score>) {
      const auto& [a, b, c, d, e, f, g, h, i] = value;
      add(a, b, c, d, e, f, g, h, i);
    } else if constexpr (OneOf<Value, CompartmentState, Modifiers>) {
      const auto& [a, b, c, d, e, f, g, h, i, j, k] = value;
      add(a, b, c, d, e, f, g, h, i, j, k);
    } else if constexpr (OneOf<Value, Ship>) {
      const auto& [id, ship_class, team, pose, drift, throttle, rudder, rudder_position, speed,
                   sway, heel, speed_scale, reload_scale, range_scale, dispersion_scale,
                   damage_scale, detection_scale, velocity, yaw_rate, sunk, removed, hit_points,
                   compartments, turrets, aim_points, repair_at_tick, flooded, list_goal, list,
                   settling_goal, settling, trim_goal, trim, flooded_by, sunk_at, exposure, score,
                   stake, effects, consumables, healable, next_puff_tick, secondary_target,
                   hold_fire, may_have_damage_effects] = value;
      add(id, ship_class, team, pose, drift, throttle, rudder, rudder_position, speed, sway, heel,
          speed_scale, reload_scale, velocity, yaw_rate, sunk, removed, hit_points, compartments,
          turrets, aim_points, repair_at_tick, flooded, list_goal, list, settling_goal, settling,
          trim_goal, trim, flooded_by, sunk_at, exposure, score, stake);
      add(range_scale, dispersion_scale, damage_scale, detection_scale, effects, consumables,
          healable, next_puff_tick, secondary_target, hold_fire);
    } else {
      static_assert(OneOf<Value, Shell>, "add the new struct to a branch above");
      const auto& [id, shell_type, owner, medium, fuze_armed, ricochets, plates_met,
                   may_be_entering, deadline, leg, bursts_at_deadline, launched, launch, entries,
                   seen_by, launch_seen_by, cap_off, is_broken, damage_scale] = value;
      add(id, shell_type, owner, medium, fuze_armed, ricochets, deadline, leg, bursts_at_deadline,
          plates_met, launched, launch, entries, seen_by, launch_seen_by, cap_off, is_broken,
          damage_scale);
    }
  }

  void add_one(const std::string& text) {
    add(static_cast<std::uint32_t>(text.size()));
    bytes += text;
  }

  template <class Value>
  void add_one(const std::optional<Value>& value) {
    add(value.has_value());
    if (value) add(*value);
  }

  template <class Value>
  void add_one(const std::vector<Value>& values) {
    add(static_cast<std::uint32_t>(values.size()));
    for (const Value& value : values) add(value);
  }
};

}  // namespace

std::uint64_t hash_state(const BattleState& state) {
  StateBytes collected;
  collected.add(state);
  return XXH64(collected.bytes.data(), collected.bytes.size(), 0);
}

}  // namespace broadside
