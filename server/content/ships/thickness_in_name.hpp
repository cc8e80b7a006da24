#pragma once

#include <optional>
#include <string_view>

namespace broadside {

struct NamedThickness {
  double thickness_mm = 0;
  bool is_ambiguous = false;  // The name could mean another thickness, as belt_307-41mm could.
};

// The number that has "mm" after it, if any: belt_307mm, "Deck 50,8 MM", 38mm_hull.001.
std::optional<NamedThickness> thickness_in_name(std::string_view name);

}  // namespace broadside
