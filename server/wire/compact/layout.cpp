#include "server/wire/compact/layout.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <string_view>

#include "common/check.hpp"

namespace broadside::compact {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

struct PrecisionRule {
  std::string_view path_end;
  Precision precision;
};

// The first rule that matches the end of a field's path applies. docs/protocol.md states these.
constexpr auto real_rules = std::to_array<PrecisionRule>({
    {"ship.x_m", {50, 5}},
    {"ship.y_m", {50, 5}},
    {"ship.z_m", {50, 5}},
    {"ship.yaw_deg", {100, 5, false, 18'000}},
    {"ship.pitch_deg", {100, 5}},
    {"ship.roll_deg", {50, 5}},
    {"ship.vx_mps", {50, 5}},
    {"ship.vz_mps", {50, 5}},
    {"ship.yaw_rate_dps", {50, 5}},
    {"ship.repair_in_s", {100, 5, true}},
    {"ship.throttle", {100}},
    {"ship.rudder", {100}},
    {"hit_points", {10, 0, true}},
    {"hit_points_left", {10, 0, true}},
    {"healable", {10, 0, true}},
    {"amount", {10, 0, true}},
    {"shell_fired.from_m", {10}},
    {"knots.x_m", {4}},
    {"knots.y_m", {4}},
    {"knots.z_m", {4}},
    {"knots.vx_mps", {5}},
    {"knots.vy_mps", {5}},
    {"knots.vz_mps", {5}},
    // Clients extrapolate these three rates for minutes, so they need more precision.
    {"torpedo_seen.velocity_mps", {10'000}},
    {"progress_per_s", {1'000'000}},
    {"heal_share_per_s", {1'000'000}},
    {"thickness_mm", {100}},
    {"_mm", {10, 0, true}},
    {"_mps", {10}},
    {"_deg", {10}},
    {"_m", {100}},
    {"", {10'000}},
});

constexpr auto integer_rules = std::to_array<PrecisionRule>({
    {"ship.turret_turn_ddeg", {1, 2, false, 1800}},
    {"ship.loaded_in_ms", {10, 5, true, UINT32_MAX / 10}},
    {"fragments_cm", {10}},
    {"", {1}},
});

template <class Rules>
Precision precision_of(std::string_view path, const Rules& rules) {
  const auto matches = [&](const PrecisionRule& rule) { return path.ends_with(rule.path_end); };
  return std::ranges::find_if(rules, matches)->precision;
}

class LayoutBuilder {
 public:
  std::vector<Field> fields_of(const Descriptor& message, const std::string& path) {
    std::vector<Field> fields;
    for (int index = 0; index < message.field_count(); ++index) {
      const FieldDescriptor& descriptor = *message.field(index);
      // The coordinates of a vector take their unit from its name.
      const bool is_vector = &message == v1::Vec3::descriptor();
      const std::string name(descriptor.name());
      const std::string field_path = is_vector ? path : (path + ".").append(name);
      const std::string key = is_vector ? path.substr(path.rfind('.')) + name : name;
      const auto* const oneof = descriptor.containing_oneof();
      if (descriptor.is_repeated()) {
        fields.push_back(container(v1::COMPACT_TYPE_LIST, descriptor, "count of " + key));
      } else if (oneof != nullptr ? oneof->field(0) == &descriptor
                                  : descriptor.message_type() != nullptr) {
        fields.push_back(container(v1::COMPACT_TYPE_CHOICE, descriptor, "choice of " + key));
      } else if (oneof == nullptr) {
        fields.push_back(value(descriptor, field_path, key));
        continue;
      }
      fields.back().fields.push_back(value(descriptor, field_path, key));
    }
    return fields;
  }

  std::uint32_t slot_count() const {
    return static_cast<std::uint32_t>(slots_.size()) * slots_per_list;
  }

 private:
  Field container(v1::CompactType type, const FieldDescriptor& descriptor, const std::string& key) {
    return {type, &descriptor, {}, slot_of(key)};
  }

  Field value(const FieldDescriptor& descriptor, const std::string& path, const std::string& key) {
    const auto number = [&](v1::CompactType type, Precision precision) {
      return Field{type, &descriptor, precision, slot_of(key + std::to_string(precision.scale))};
    };
    switch (descriptor.type()) {
      case FieldDescriptor::TYPE_MESSAGE:
        return {v1::COMPACT_TYPE_MESSAGE,
                &descriptor,
                {},
                0,
                fields_of(*descriptor.message_type(), path)};
      case FieldDescriptor::TYPE_STRING:
        return number(v1::COMPACT_TYPE_NAME, {});
      case FieldDescriptor::TYPE_FLOAT:
        return number(v1::COMPACT_TYPE_FLOAT, precision_of(path, real_rules));
      case FieldDescriptor::TYPE_DOUBLE:
        return number(v1::COMPACT_TYPE_DOUBLE, precision_of(path, real_rules));
      case FieldDescriptor::TYPE_SINT32:
        return number(v1::COMPACT_TYPE_SIGNED, precision_of(path, integer_rules));
      default:
        BROADSIDE_CHECK(descriptor.type() == FieldDescriptor::TYPE_UINT32 ||
                        descriptor.type() == FieldDescriptor::TYPE_BOOL ||
                        descriptor.type() == FieldDescriptor::TYPE_ENUM);
        return number(v1::COMPACT_TYPE_UNSIGNED, precision_of(path, integer_rules));
    }
  }

  // Fields of the same name share a slot, so the end of a shell is sent relative to its last hit.
  std::uint32_t slot_of(const std::string& key) {
    return slots_.emplace(key, slot_count()).first->second;
  }

  std::map<std::string, std::uint32_t> slots_;
};

void write(const std::vector<Field>& fields,
           google::protobuf::RepeatedPtrField<v1::CompactField>& out) {
  for (const Field& field : fields) {
    v1::CompactField& added = *out.Add();
    added.set_type(field.type);
    added.set_slot(field.slot);
    if (field.type != v1::COMPACT_TYPE_CHOICE && field.type != v1::COMPACT_TYPE_LIST) {
      added.set_number(field.descriptor->number());
    }
    if (field.type >= v1::COMPACT_TYPE_UNSIGNED) added.set_scale(field.precision.scale);
    write(field.fields, *added.mutable_fields());
  }
}

// When a list grows, every later column of the row moves. So the fields whose length can change
// come last, after the lists that have one element for each turret.
int rank_in_ship(const Field& field) {
  if (field.fields.empty()) return 0;
  return field.fields.front().precision.tolerance_steps > 0 ? 1 : 2;
}

Layout build_layout() {
  Layout built;
  LayoutBuilder events;
  built.event = events.fields_of(*v1::Event::descriptor(), "event");
  built.event_slots = events.slot_count();
  built.ship = LayoutBuilder().fields_of(*v1::ShipState::descriptor(), "ship");
  std::ranges::stable_sort(built.ship, {}, rank_in_ship);
  write(built.event, *built.message.mutable_event());
  write(built.ship, *built.message.mutable_ship());
  return built;
}

}  // namespace

const Layout& layout() {
  static const Layout built = build_layout();
  return built;
}

}  // namespace broadside::compact
