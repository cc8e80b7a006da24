#pragma once

#include <string>
#include <string_view>

#include "broadside/input_error.hpp"

// Small files that load, for tests to change one thing in.
namespace broadside::test {

inline constexpr std::string_view ap_shell = R"(kind = "ap"
caliber_mm = 406
mass_kg = 1225
muzzle_speed_mps = 762
damage = 13500
fuze_delay_s = 0.033
fuze_threshold_mm = 68
[arcade]
drag_coefficient = 0.352
krupp = 2520
normalization_deg = 6
)";

// A wall 20 m square that faces along X.
inline constexpr std::string_view wall_obj =
    "o side\nusemtl belt\nv 0 0 -10\nv 0 20 -10\nv 0 20 10\nv 0 0 10\nf -4 -3 -2 -1\n";

// Throws if `from` is not there, so that a test cannot pass by changing nothing.
inline std::string with(std::string_view text, std::string_view from, std::string_view to) {
  return std::string(text).replace(text.find(from), from.size(), to);
}

inline constexpr std::string_view nothing_refused = "nothing was refused";

// The message of the InputError that an action throws, or else `nothing_refused`.
template <class Action>
std::string refusal_of(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return std::string(nothing_refused);
}

}  // namespace broadside::test
