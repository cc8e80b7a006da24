#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "common/text.hpp"
#include "server/wire/client_input.hpp"
#include "server/wire/vectors.hpp"

// Helpers for validating orders, directives and queries. `field` appears in the error message.
namespace broadside::input {

using CheckResult = std::optional<Violation>;

inline Violation bad_message(std::string detail) {
  return {v1::CLOSE_REASON_BAD_MESSAGE, std::move(detail)};
}

inline CheckResult first_of(std::initializer_list<CheckResult> findings) {
  const auto* const found = std::ranges::find(findings, true, &CheckResult::has_value);
  return found != findings.end() ? *found : std::nullopt;
}

inline CheckResult finite(const char* field, double number) {
  if (std::isfinite(number)) return std::nullopt;
  return bad_message(std::string(field) + " must be finite, not NaN or infinite");
}

inline CheckResult finite(const char* field, const v1::Vec3& vector) {
  return first_of(
      {finite(field, vector.x()), finite(field, vector.y()), finite(field, vector.z())});
}

inline CheckResult required(const char* field, bool is_there) {
  if (is_there) return std::nullopt;
  return bad_message(std::string("the message has no ") + field + ", which it needs");
}

inline CheckResult required(const char* field, bool is_there, const v1::Vec3& vector) {
  return first_of({required(field, is_there), finite(field, vector)});
}

inline CheckResult known(const char* field, int value, bool (*is_valid)(int)) {
  if (is_valid(value)) return std::nullopt;
  return bad_message(std::string(field) + " is " + std::to_string(value) +
                     ", which this server does not know");
}

inline CheckResult plain_text(const char* field, const std::string& text) {
  if (printable(text) == text) return std::nullopt;
  return bad_message(std::string(field) + " has a control character");
}

}  // namespace broadside::input
