#pragma once

#include <array>

#include "ballistics/random.hpp"
#include "ballistics/vec3.hpp"

namespace broadside {

// How a gun scatters its shells: over an ellipse around the aim point, perpendicular to the path.
struct Dispersion {
  // The horizontal semi-axis is slope · range + base_m. Inside taper_m it falls linearly to zero.
  double slope = 0;
  double base_m = 0;
  double taper_m = 5000;
  // The ratio of the vertical to the horizontal semi-axis at zero, half and full range.
  std::array<double, 3> vertical_ratio{0.2, 0.5, 0.6};
  double sigma = 2;  // The ellipse's edge, in standard deviations.
};

struct Ellipse {
  double horizontal_m;
  double vertical_m;
};

Ellipse dispersion_ellipse(const Dispersion& dispersion, double range_m, double full_range_m);

// Draws one shell's offset from the aim point. A shot with no dispersion arrives along `path`.
Vec3 dispersion_offset_m(const Ellipse& ellipse, double sigma, Vec3 path, Random& random);

}  // namespace broadside
