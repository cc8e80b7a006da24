#pragma once

#include <array>

#include "ballistics/rules.hpp"

namespace broadside {

// An atmosphere prepared for flight. Its density is stored as polynomials, which avoid the
// formula's costly pow() and agree with it to one part in ten million.
struct Air {
  explicit Air(const Atmosphere& source);

  // The density in one band of heights, as a polynomial in (height − middle_m).
  struct Layer {
    double middle_m;
    std::array<double, 8> coefficients;  // The highest power first.
  };

  // Below the floor the density is constant. Above the ceiling, where the formula no longer holds,
  // it is the density at the ceiling divided by (1 + thinning_per_m · the excess height)⁴.
  static constexpr double floor_m = -500;
  static constexpr double ceiling_m = 20000;

  Atmosphere atmosphere;
  double boundary_m;  // The height at which the two layers meet.
  Layer lower;
  Layer upper;
  double thinning_per_m;
};

// Computes the density from the atmosphere's exact formula.
double air_density_kg_per_m3(const Atmosphere& atmosphere, double height_m);

}  // namespace broadside
