#pragma once

#include <span>
#include <string_view>

#include "broadside/modifiers.hpp"
#include "common/range.hpp"

namespace broadside {

inline constexpr double smoke_radius_max_m = 5000;
inline constexpr double smoke_life_max_s = 3600;

// One member of Modifiers. Ship files, bounds checks and the combining of effects all follow this.
struct ModifierField {
  enum class Combination { product, sum, largest };

  const char* name;
  double Modifiers::*value;
  Range range;
  Combination combination;
};

std::span<const ModifierField> modifier_fields();

// Returns the name of the first member that is out of range or NaN, or null if there is none.
const char* modifier_out_of_range(const Modifiers& modifiers);

// Adds one effect's modifiers to those of others. The result may be out of range.
void combine(Modifiers& total, const Modifiers& added);

// Whether this can name an effect: from 1 to 64 bytes of UTF-8, with no control characters.
bool is_effect_name(std::string_view name);

}  // namespace broadside
