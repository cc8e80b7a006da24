#pragma once

#include <string_view>
#include <vector>

#include "ballistics/rules.hpp"

namespace broadside {

// One numeric constant of a Rules, with its name and its valid range.
struct RuleConstant {
  std::string_view name;
  double* value;
  double min;
  double max;
  bool is_count = false;
};

// Lists every constant. The entries point into `rules`.
std::vector<RuleConstant> constants_in(Rules& rules);

}  // namespace broadside
