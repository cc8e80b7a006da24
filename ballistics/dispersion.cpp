#include "ballistics/dispersion.hpp"

#include <algorithm>

#include "ballistics/math.hpp"

namespace broadside {
namespace {

// Draws the absolute value of a normal variate with deviation 1/sigma, and redraws if it exceeds 1.
double radius_share(double sigma, Random& random) {
  while (true) {
    const double radius = std::abs(random.normal()) / sigma;
    if (radius <= 1) return radius;
  }
}

}  // namespace

Ellipse dispersion_ellipse(const Dispersion& dispersion, double range_m, double full_range_m) {
  const double untapered_m = std::max(range_m, dispersion.taper_m);
  const double taper = range_m < untapered_m ? range_m / untapered_m : 1;
  const double horizontal_m = (dispersion.slope * untapered_m + dispersion.base_m) * taper;

  const auto& [none, half, full] = dispersion.vertical_ratio;
  const double halves = 2 * std::min(1.0, range_m / full_range_m);
  const double ratio =
      halves < 1 ? none + (half - none) * halves : half + (full - half) * (halves - 1);
  return {horizontal_m, horizontal_m * ratio};
}

Vec3 dispersion_offset_m(const Ellipse& ellipse, double sigma, Vec3 path, Random& random) {
  const Vec3 sideways = level_length(path) > 0 ? direction({path.z, 0, -path.x}) : Vec3{1, 0, 0};
  const Vec3 upward = cross(direction(path), sideways);
  const auto [sin, cos] = math::sin_cos(radians(360) * random.uniform());
  return (sideways * (ellipse.horizontal_m * cos) + upward * (ellipse.vertical_m * sin)) *
         radius_share(sigma, random);
}

}  // namespace broadside
