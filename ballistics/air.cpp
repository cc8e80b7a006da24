#include "ballistics/air.hpp"

#include <algorithm>

#include "ballistics/math.hpp"

namespace broadside {
namespace {

// Fits the polynomial that interpolates the density at the layer's Chebyshev nodes.
Air::Layer fit_layer(const Atmosphere& atmosphere, double bottom_m, double top_m) {
  Air::Layer layer{.middle_m = (bottom_m + top_m) / 2};
  constexpr int count = layer.coefficients.size();
  std::array<double, count> nodes_m{};
  std::array<double, count> differences{};
  for (int i = 0; i < count; ++i) {
    nodes_m[i] = (top_m - bottom_m) / 2 * math::cos(radians(180) * (i + 0.5) / count);
    differences[i] = air_density_kg_per_m3(atmosphere, layer.middle_m + nodes_m[i]);
  }
  for (int order = 1; order < count; ++order) {
    for (int i = count - 1; i >= order; --i) {
      differences[i] = (differences[i] - differences[i - 1]) / (nodes_m[i] - nodes_m[i - order]);
    }
  }
  // Expands Newton's form into coefficients, from the innermost bracket outward.
  for (int degree = 0; degree < count; ++degree) {
    const int node = count - 1 - degree;
    layer.coefficients[degree] = differences[node];
    for (int i = degree; i > 0; --i) {
      layer.coefficients[i] -= nodes_m[node] * layer.coefficients[i - 1];
    }
  }
  return layer;
}

}  // namespace

Air::Air(const Atmosphere& source)
    : atmosphere(source),
      boundary_m(source.tropopause_m < ceiling_m ? source.tropopause_m : ceiling_m / 2),
      lower(fit_layer(source, floor_m, boundary_m)),
      upper(fit_layer(source, boundary_m, ceiling_m)),
      // This gives the density the same slope on both sides of the ceiling.
      thinning_per_m(std::max(0.0, air_density_kg_per_m3(source, ceiling_m - 1) /
                                           air_density_kg_per_m3(source, ceiling_m) -
                                       1) /
                     4) {}

double air_density_kg_per_m3(const Atmosphere& atmosphere, double height_m) {
  const double cooled_m = std::min(height_m, atmosphere.tropopause_m);
  const double temperature_k = atmosphere.sea_temperature_k - atmosphere.lapse_k_per_m * cooled_m;
  const double pressure_pa =
      atmosphere.sea_pressure_pa *
      math::pow(temperature_k / atmosphere.sea_temperature_k, atmosphere.pressure_exponent) *
      math::exp((cooled_m - height_m) / atmosphere.stratosphere_scale_m);
  return pressure_pa / (atmosphere.gas_constant_j_per_kg_k * temperature_k);
}

}  // namespace broadside
