#pragma once

#include <array>

#include "ballistics/shell_type.hpp"

namespace broadside {

// Each DragTable at even steps of Mach, one table after the other, so that a vector of shells looks
// up its coefficients with no search. Every published row falls on a step.
struct DragSamples {
  static constexpr double per_mach = 40;
  static constexpr double mach_max = 5;  // The coefficient stays as it is here.
  static constexpr int per_table = 202;  // With one to spare, to interpolate toward at mach_max.
  static constexpr int count = 3 * per_table;

  std::array<double, count> coefficients{};
};

extern const DragSamples drag_samples;

}  // namespace broadside
