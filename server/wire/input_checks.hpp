#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "armor_meshes/import/text.hpp"
#include "server/wire/client_input.hpp"
#include "server/wire/vectors.hpp"

// What the checks of orders, directives and queries have in common. `field` is for the message.
namespace broadside::input {

using Finding = std::optional<Violation>;

inline Violation bad_message(std::string detail) {
  return {v1::CLOSE_REASON_BAD_MESSAGE, std::move(detail)};
}

inline Finding first_of(std::initializer_list<Finding> findings) {
  const auto* const found = std::ranges::find(findings, true, &Finding::has_value);
  return found != findings.end() ? *found : std::nullopt;
}

inline Finding finite(const char* field, double number) {
  if (std::isfinite(number)) return std::nullopt;
  return bad_message(std::string(field) + " must be finite, not NaN or infinite");
}

inline Finding finite(const char* field, const v1::Vec3& vector) {
  return first_of(
      {finite(field, vector.x()), finite(field, vector.y()), finite(field, vector.z())});
}

inline Finding required(const char* field, bool is_there) {
  if (is_there) return std::nullopt;
  return bad_message(std::string("the message has no ") + field + ", which it needs");
}

inline Finding required(const char* field, bool is_there, const v1::Vec3& vector) {
  return first_of({required(field, is_there), finite(field, vector)});
}

inline Finding known(const char* field, int value, bool (*is_valid)(int)) {
  if (is_valid(value)) return std::nullopt;
  return bad_message(std::string(field) + " is " + std::to_string(value) +
                     ", which this server does not know");
}

inline Finding plain_text(const char* field, const std::string& text) {
  if (printable(text) == text) return std::nullopt;
  return bad_message(std::string(field) + " has a control character");
}

inline bool is_in_world(const v1::Vec3& point_m) {
  return std::max({std::abs(point_m.x()), std::abs(point_m.y()), std::abs(point_m.z())}) <=
         position_max_m;
}

inline bool is_no_faster(const v1::Vec3& velocity_mps, double speed_max_mps) {
  return length(from_wire(velocity_mps)) <= speed_max_mps;
}

}  // namespace broadside::input
