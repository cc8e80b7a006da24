#include "server/battle/saved_state.hpp"

#include <bit>
#include <concepts>
#include <cstring>

#include <xxhash.h>

#include "broadside/input_error.hpp"

// The format: "BSST", a 32-bit version, the fields in the order below, and an XXH64 of all that.
// Numbers are little-endian; a list is its 32-bit length and its items, an optional a flag and its
// value.
namespace broadside {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view magic = "BSST";
constexpr std::uint32_t version = 2;

// Calls `visit` with all fields of a value, const or not. Each structured binding names them all,
// so a field that is added to the state but not here does not compile.
template <class Value, class Visit>
void visit_fields(Value& value, Visit& visit) {
  using Type = std::remove_const_t<Value>;
  if constexpr (std::same_as<Type, Teams>) {
    auto& [bits] = value;
    visit(bits);
  } else if constexpr (std::same_as<Type, Vec3> || std::same_as<Type, FireState> ||
                       std::same_as<Type, TurretState>) {
    auto& [first, second, third] = value;
    visit(first, second, third);
  } else if constexpr (std::same_as<Type, FlightState> || std::same_as<Type, Drift>) {
    auto& [first, second] = value;
    visit(first, second);
  } else if constexpr (std::same_as<Type, CompartmentEntry>) {
    auto& [ship_id, compartment] = value;
    if constexpr (!std::is_const_v<Value>) {
      if (visit.version == 1) return visit(ship_id, compartment.emplace());
    }
    visit(ship_id, compartment);
  } else if constexpr (std::same_as<Type, Pose>) {
    auto& [position, yaw, pitch, roll] = value;
    visit(position, yaw, pitch, roll);
  } else if constexpr (std::same_as<Type, Leg>) {
    auto& [start_s, end_s, start, end] = value;
    visit(start_s, end_s, start, end);
  } else if constexpr (std::same_as<Type, CompartmentState>) {
    auto& [damage, module_state, harm, disabled_until, fire, burnt_out, heat, water, inflow,
           holes_x] = value;
    visit(damage, module_state, harm, disabled_until, fire, burnt_out, heat, water, inflow,
          holes_x);
  } else if constexpr (std::same_as<Type, Exposure>) {
    auto& [seen_by, visibility, struck_until, flash, flash_until] = value;
    visit(seen_by, visibility, struck_until, flash, flash_until);
  } else if constexpr (std::same_as<Type, Score>) {
    auto& [damage_dealt, ships_sunk, shells_fired, shells_hit] = value;
    visit(damage_dealt, ships_sunk, shells_fired, shells_hit);
  } else if constexpr (std::same_as<Type, Ship>) {
    auto& [id, ship_class, team, pose, drift, throttle, rudder, rudder_position, speed, sway, heel,
           speed_scale, reload_scale, velocity, yaw_rate, sunk, removed, hit_points, compartments,
           turrets, aim_points, repair_at_tick, flooded, list_goal, list, exposure, score,
           may_have_damage_effects] = value;
    visit(id, ship_class, team, pose, drift, throttle, rudder, rudder_position, speed, sway, heel,
          speed_scale, reload_scale, velocity, yaw_rate, sunk, removed, hit_points, compartments,
          turrets, aim_points, repair_at_tick, flooded, list_goal, list, exposure, score);
  } else if constexpr (std::same_as<Type, Shell>) {
    auto& [id, shell_type, owner, medium, fuze_armed, ricochets, plates_met, deadline, leg,
           bursts_at_deadline, launched, launch, entries, seen_by, launch_seen_by] = value;
    visit(id, shell_type, owner, medium, fuze_armed, ricochets, deadline, leg, bursts_at_deadline);
    if constexpr (!std::is_const_v<Value>) {
      ShipId unused = no_ship;
      if (visit.version == 1) return visit(unused, plates_met, launched, launch, entries);
    }
    visit(plates_met, launched, launch, entries, seen_by, launch_seen_by);
  } else {
    static_assert(std::same_as<Type, BattleState>);
    auto& [tick, shells_fired, ships, shells] = value;
    visit(tick, shells_fired, ships, shells);
  }
}

class Writer {
 public:
  void operator()(const auto&... values) { (put(values), ...); }

  std::string bytes;

 private:
  template <class Value>
  void put(const Value& value) {
    if constexpr (std::is_scalar_v<Value>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      visit_fields(value, *this);
    }
  }

  template <class Value>
  void put(const std::optional<Value>& value) {
    put(value.has_value());
    if (value) put(*value);
  }

  template <class Value>
  void put(const std::vector<Value>& values) {
    put(static_cast<std::uint32_t>(values.size()));
    for (const Value& value : values) put(value);
  }
};

[[noreturn]] void refuse_damaged() {
  throw InputError("a saved match is damaged or cut short; restore it from another copy");
}

class Reader {
 public:
  void operator()(auto&... values) { (get(values), ...); }

  std::string_view bytes;
  std::uint32_t version = 0;

 private:
  template <class Value>
  void get(Value& value) {
    if constexpr (std::is_scalar_v<Value>) {
      if (bytes.size() < sizeof value) refuse_damaged();
      std::memcpy(&value, bytes.data(), sizeof value);
      bytes.remove_prefix(sizeof value);
    } else {
      visit_fields(value, *this);
    }
  }

  void get(bool& value) {
    std::uint8_t byte = 0;
    get(byte);
    value = byte != 0;
  }

  template <class Value>
  void get(std::optional<Value>& value) {
    bool present = false;
    get(present);
    if (present) get(value.emplace());
  }

  // It grows item by item, so a length that lies runs out of bytes before it runs out of memory.
  template <class Value>
  void get(std::vector<Value>& values) {
    std::uint32_t count = 0;
    get(count);
    while (values.size() < count) get(values.emplace_back());
  }
};

std::uint64_t hash_bytes(std::string_view bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

}  // namespace

std::string save_state(const BattleState& state) {
  Writer write{std::string(magic)};
  write(version, state);
  write(hash_bytes(write.bytes));
  return std::move(write.bytes);
}

BattleState restore_state(std::string_view bytes) {
  if (!bytes.starts_with(magic)) throw InputError("this is not a saved match");
  Reader read{bytes.substr(magic.size())};
  read(read.version);
  if (read.version != 1 && read.version != version) {
    throw InputError("a saved match has format version " + std::to_string(read.version) +
                     ", which this Broadside does not know; use a newer one");
  }
  BattleState state;
  std::uint64_t checksum = 0;
  read(state, checksum);
  if (!read.bytes.empty() ||
      checksum != hash_bytes(bytes.substr(0, bytes.size() - sizeof checksum))) {
    refuse_damaged();
  }
  return state;
}

std::uint64_t hash_state(const BattleState& state) {
  Writer write;
  write(state);
  return hash_bytes(write.bytes);
}

}  // namespace broadside
