#include "ballistics/math.hpp"

#include <sleef.h>

#ifdef __FAST_MATH__
#error "-ffast-math would undo repeatability, and the checks for NaN"
#endif

// SLEEF's `cinz` functions give the same bits on every CPU.
namespace broadside::math {

SinCos sin_cos(double angle_rad) {
  if (angle_rad == 0) return {0, 1};  // Most ships neither pitch nor roll.
  const auto both = Sleef_cinz_sincosd1_u10purec(angle_rad);
  return {both.x, both.y};
}

double cos(double angle_rad) { return Sleef_cinz_cosd1_u10purec(angle_rad); }
double atan2(double y, double x) { return Sleef_cinz_atan2d1_u10purec(y, x); }
double exp(double x) { return Sleef_cinz_expd1_u10purec(x); }
double expm1(double x) { return Sleef_cinz_expm1d1_u10purec(x); }
double log(double x) { return Sleef_cinz_logd1_u10purec(x); }
double log1p(double x) { return Sleef_cinz_log1pd1_u10purec(x); }
double pow(double base, double exponent) { return Sleef_cinz_powd1_u10purec(base, exponent); }

}  // namespace broadside::math
