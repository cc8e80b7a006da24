#pragma once

#include <string_view>
#include <vector>

#include "ballistics/rules.hpp"

namespace broadside {

// One number in some rules, with its name and the values that make sense for it.
struct RuleConstant {
  std::string_view name;
  double* value;
  double min;
  double max;
  bool is_count = false;
};

// All of them. They point into `rules`.
std::vector<RuleConstant> constants_in(Rules& rules);

}  // namespace broadside
