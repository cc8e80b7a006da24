#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

// Converts our enums to the schema's by name: ShellKind::ap becomes SHELL_KIND_AP. If the schema
// lacks one of an enum's values, its conversion does not compile.
namespace broadside {

// The numbers of the values of both enums must be below this.
inline constexpr std::size_t enum_numbers_max = 96;

// GCC and Clang end this function's signature with "::name]", or with "::Enum)7]" for a number that
// has no name.
template <auto Value>
consteval auto enumerator_name() {
  std::string_view name = __PRETTY_FUNCTION__;
  name.remove_prefix(name.rfind(':') + 1);
  name.remove_suffix(1);
  return name.find(')') == name.npos ? name : std::string_view();
}

// Specialize this for a value that has another name in the schema.
template <auto Value>
inline constexpr std::string_view wire_name = enumerator_name<Value>();

template <class Wire, class Enum, std::size_t... Numbers>
consteval auto wire_values(std::index_sequence<Numbers...> /*numbers*/) {
  const std::array names{wire_name<static_cast<Enum>(Numbers)>...};
  const std::array wire_names{wire_name<static_cast<Wire>(Numbers)>...};
  const std::size_t prefix_size = wire_names[0].rfind("UNSPECIFIED");
  const auto upper = [](char letter) { return letter >= 'a' ? letter - 'a' + 'A' : letter; };
  std::array<Wire, sizeof...(Numbers)> values{};
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) continue;
    const auto* const found = std::ranges::find_if(wire_names, [&](std::string_view name) {
      return !name.empty() && std::ranges::equal(name.substr(prefix_size), names[i], {}, {}, upper);
    });
    if (found == wire_names.end()) throw "Add the enum's new value to broadside.proto.";
    values[i] = static_cast<Wire>(found - wire_names.begin());
  }
  return values;
}

template <class Wire, class Enum>
Wire wire_enum(Enum value) {
  static constexpr auto values =
      wire_values<Wire, Enum>(std::make_index_sequence<enum_numbers_max>());
  return values.at(static_cast<std::size_t>(value));
}

}  // namespace broadside
