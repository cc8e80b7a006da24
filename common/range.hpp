#pragma once

namespace broadside {

// A range that includes both ends.
struct Range {
  double min;
  double max;

  // False for NaN.
  constexpr bool holds(double value) const { return value >= min && value <= max; }
};

}  // namespace broadside
