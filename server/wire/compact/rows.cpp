#include "server/wire/compact/rows.hpp"

#include <algorithm>
#include <cmath>

namespace broadside::compact {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

struct Flattener {
  NameTable& names;
  std::vector<Cell>& row;

  // `element` is the position in the innermost list, or 0.
  void add_all(const Message& message, const std::vector<Field>& fields, int element) const {
    const Reflection& reflection = *message.GetReflection();
    for (const Field& field : fields) add(message, reflection, field, element);
  }

  void add(const Message& message, const Reflection& reflection, const Field& field,
           int element) const {
    const FieldDescriptor* const descriptor = field.descriptor;
    const auto push = [&](double steps) {
      row.push_back({&field, field.slot + element % slots_per_list, steps});
    };
    const auto get = [&](auto single, auto repeated) {
      return descriptor->is_repeated() ? (reflection.*repeated)(message, descriptor, element)
                                       : (reflection.*single)(message, descriptor);
    };
    const double scale = field.precision.scale;
    switch (field.type) {
      case v1::COMPACT_TYPE_MESSAGE:
        return add_all(descriptor->is_repeated()
                           ? reflection.GetRepeatedMessage(message, descriptor, element)
                           : reflection.GetMessage(message, descriptor),
                       field.fields, element);
      case v1::COMPACT_TYPE_CHOICE: {
        const auto chosen = std::ranges::find_if(field.fields, [&](const Field& member) {
          return reflection.HasField(message, member.descriptor);
        });
        if (chosen == field.fields.end()) return push(0);
        push(static_cast<double>(chosen - field.fields.begin() + 1));
        return add(message, reflection, *chosen, element);
      }
      case v1::COMPACT_TYPE_LIST: {
        const int count = reflection.FieldSize(message, descriptor);
        push(count);
        for (int each = 0; each < count; ++each) add(message, reflection, field.fields[0], each);
        return;
      }
      case v1::COMPACT_TYPE_NAME:
        return push(static_cast<double>(
            names.number_of(get(&Reflection::GetString, &Reflection::GetRepeatedString))));
      case v1::COMPACT_TYPE_FLOAT:
        return push(get(&Reflection::GetFloat, &Reflection::GetRepeatedFloat) * scale);
      case v1::COMPACT_TYPE_DOUBLE:
        return push(get(&Reflection::GetDouble, &Reflection::GetRepeatedDouble) * scale);
      case v1::COMPACT_TYPE_SIGNED:
        return push(get(&Reflection::GetInt32, &Reflection::GetRepeatedInt32) / scale);
      default:
        break;
    }
    switch (descriptor->cpp_type()) {
      case FieldDescriptor::CPPTYPE_BOOL:
        return push(get(&Reflection::GetBool, &Reflection::GetRepeatedBool) ? 1 : 0);
      case FieldDescriptor::CPPTYPE_ENUM:
        return push(get(&Reflection::GetEnumValue, &Reflection::GetRepeatedEnumValue));
      default:
        return push(get(&Reflection::GetUInt32, &Reflection::GetRepeatedUInt32) / scale);
    }
  }
};

}  // namespace

std::size_t NameTable::number_of(const std::string& name) {
  if (name.empty()) return 0;
  const auto [entry, is_new] = numbers_.try_emplace(name, names_.size() + 1);
  if (is_new) {
    names_.push_back(name);
    bytes_ += name.size();
  }
  return entry->second;
}

std::int64_t Cell::rounded() const {
  const auto limit = static_cast<double>(field->precision.limit_steps);
  const double bounded = std::clamp(steps, -limit, limit);
  const auto nearest = static_cast<std::int64_t>(bounded + std::copysign(0.5, bounded));
  return nearest == 0 && steps > 0 && field->precision.keeps_nonzero ? 1 : nearest;
}

void flatten(const Message& message, const std::vector<Field>& fields, NameTable& names,
             std::vector<Cell>& row) {
  row.clear();
  Flattener{names, row}.add_all(message, fields, 0);
}

}  // namespace broadside::compact
