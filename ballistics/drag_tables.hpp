#pragma once

#include <array>

#include "ballistics/shell_type.hpp"

namespace broadside {

// The drag tables, sampled at even steps of Mach and stored one after another, so that SIMD code
// can look up coefficients with no search. Every published row falls on a step.
struct DragSamples {
  static constexpr double per_mach = 40;
  static constexpr double mach_max = 5;  // Above this, the coefficient is constant.
  static constexpr int per_table = 202;  // Includes a spare sample for interpolating at mach_max.
  static constexpr int count = 3 * per_table;

  std::array<double, count> coefficients{};
};

extern const DragSamples drag_samples;

}  // namespace broadside
