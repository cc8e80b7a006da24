#pragma once

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include <google/protobuf/util/field_comparator.h>
#include <google/protobuf/util/message_differencer.h>

#include "proto/messages.hpp"

// The precisions of the compact encoding, as docs/protocol.md states them.
namespace broadside::test {

class StatedPrecision final : public google::protobuf::util::SimpleFieldComparator {
 public:
  using Message = google::protobuf::Message;
  using Field = google::protobuf::FieldDescriptor;

  ComparisonResult Compare(const Message& plain, const Message& rebuilt, const Field* field,
                           int plain_index, int rebuilt_index,
                           const google::protobuf::util::FieldContext* context) override {
    const bool is_real =
        field->cpp_type() == Field::CPPTYPE_FLOAT || field->cpp_type() == Field::CPPTYPE_DOUBLE;
    const bool is_integer =
        field->cpp_type() == Field::CPPTYPE_INT32 || field->cpp_type() == Field::CPPTYPE_UINT32;
    if (!is_real && !is_integer) {
      return SimpleCompare(plain, rebuilt, field, plain_index, rebuilt_index, context);
    }
    const double exact = number(plain, field, plain_index);
    const double got = number(rebuilt, field, rebuilt_index);
    const bool is_vector = field->containing_type() == v1::Vec3::descriptor();
    const std::string name(
        (is_vector ? context->parent_fields()->back().field : field)->full_name());
    const double float_error = field->cpp_type() == Field::CPPTYPE_FLOAT ? 2e-7 : 1e-15;
    const double error =
        (is_real ? real_error(name) + float_error * std::abs(exact) : integer_error(name));
    const bool zero_counts = name.ends_with("hit_points") || name.ends_with("hit_points_left") ||
                             name.ends_with("_in_ms") || name.ends_with("repair_in_s") ||
                             name.ends_with("amount") || name.ends_with("healable");
    const bool agrees = std::abs(got - exact) <= error && (exact != 0 || got == 0) &&
                        (!zero_counts || exact == 0 || got != 0);
    return agrees ? SAME : DIFFERENT;
  }

 private:
  static double number(const Message& message, const Field* field, int index) {
    const auto& of = *message.GetReflection();
    const auto get = [&](auto single, auto repeated) -> double {
      return index < 0 ? (of.*single)(message, field) : (of.*repeated)(message, field, index);
    };
    using R = google::protobuf::Reflection;
    if (field->cpp_type() == Field::CPPTYPE_FLOAT) return get(&R::GetFloat, &R::GetRepeatedFloat);
    if (field->cpp_type() == Field::CPPTYPE_INT32) return get(&R::GetInt32, &R::GetRepeatedInt32);
    if (field->cpp_type() == Field::CPPTYPE_UINT32)
      return get(&R::GetUInt32, &R::GetRepeatedUInt32);
    return get(&R::GetDouble, &R::GetRepeatedDouble);
  }

  static double integer_error(const std::string& name) {
    if (name.ends_with("turret_turn_ddeg")) return 2;
    if (name.ends_with("loaded_in_ms")) return 50;
    return name.ends_with("fragments_cm") ? 5 : 0;
  }

  static double real_error(const std::string& name) {
    struct Row {
      const char* message;
      const char* ending;
      double error;
    };
    static const std::vector<Row> rows{
        {".Snapshot.", "time_s", 0},
        {".ShipState.", "_m", 0.1},
        {".ShipState.", "_mps", 0.1},
        {".ShipState.", "_dps", 0.1},
        {".ShipState.", "roll_deg", 0.1},
        {".ShipState.", "_deg", 0.05},
        {".ShipState.", "repair_in_s", 0.05},
        {".ShipState.", "throttle", 0.005},
        {".ShipState.", "rudder", 0.005},
        {"", "hit_points", 0.1},
        {"", "hit_points_left", 0.1},
        {"", "healable", 0.1},
        {"", "amount", 0.1},
        {".ShellFired.", "from_m", 0.05},
        {".Knot.", "_m", 0.125},
        {".Knot.", "_mps", 0.1},
        {".TorpedoSeen.", "velocity_mps", 5e-5},
        {"", "_per_s", 5e-7},
        {"", "thickness_mm", 0.005},
        {"", "_mm", 0.1},
        {"", "_mps", 0.05},
        {"", "_deg", 0.05},
        {"", "_m", 0.005},
    };
    for (const Row& row : rows) {
      if (name.find(row.message) != std::string::npos && name.ends_with(row.ending))
        return row.error * (1 + 1e-9);
    }
    return 5.0001e-5;
  }
};

// Returns where a decoded message is farther from the plain one than stated, or nothing.
inline std::string beyond_precision(const google::protobuf::Message& plain,
                                    const google::protobuf::Message& rebuilt) {
  std::string report;
  StatedPrecision precision;
  {
    google::protobuf::util::MessageDifferencer differencer;
    // A field that was rounded to 0 is absent, so absent fields are compared as 0.
    differencer.set_message_field_comparison(decltype(differencer)::EQUIVALENT);
    differencer.set_field_comparator(&precision);
    differencer.ReportDifferencesToString(&report);
    differencer.Compare(plain, rebuilt);
  }
  return report;
}

}  // namespace broadside::test
