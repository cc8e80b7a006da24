#include "ballistics/math.hpp"

#include <sleef.h>

#ifdef __FAST_MATH__
#error "-ffast-math would undo repeatability, and the checks for NaN"
#endif

// sleef.h declares these only if the whole file is compiled for AVX.
#if defined(__x86_64__) && !defined(__AVX__)
// NOLINTBEGIN(readability-identifier-naming, *-reserved-identifier)
extern "C" {
struct Sleef___m256d_2 {
  __m256d x, y;
};
[[gnu::target("avx")]] Sleef___m256d_2 Sleef_cinz_sincosd4_u10avx(__m256d);
[[gnu::target("avx")]] __m256d Sleef_cinz_atan2d4_u10avx(__m256d, __m256d);
}
// NOLINTEND(readability-identifier-naming, *-reserved-identifier)
#endif

// SLEEF's `cinz` functions give the same bits on every CPU, and at every width of vector.
namespace broadside::math {
namespace {

constexpr SinCos of_no_angle{0, 1};

#ifdef __x86_64__
constexpr std::size_t avx_lanes = 4;

// Lanes past the end repeat the last number.
[[gnu::target("avx")]] __m256d lanes_from(std::span<const double> numbers, std::size_t first) {
  const std::size_t last = numbers.size() - 1;
  return __m256d{numbers[first], numbers[std::min(first + 1, last)],
                 numbers[std::min(first + 2, last)], numbers[std::min(first + 3, last)]};
}

[[gnu::target("avx")]] void sin_cos_with_avx(std::span<const double> angles_rad,
                                             std::span<SinCos> results) {
  for (std::size_t first = 0; first < angles_rad.size(); first += avx_lanes) {
    const auto [sines, cosines] = Sleef_cinz_sincosd4_u10avx(lanes_from(angles_rad, first));
    for (std::size_t i = first; i < std::min(first + avx_lanes, angles_rad.size()); ++i) {
      results[i] = angles_rad[i] == 0 ? of_no_angle : SinCos{sines[i - first], cosines[i - first]};
    }
  }
}

[[gnu::target("avx")]] void atan2_with_avx(std::span<const double> ys, std::span<const double> xs,
                                           std::span<double> results) {
  for (std::size_t first = 0; first < ys.size(); first += avx_lanes) {
    const __m256d angles = Sleef_cinz_atan2d4_u10avx(lanes_from(ys, first), lanes_from(xs, first));
    for (std::size_t i = first; i < std::min(first + avx_lanes, ys.size()); ++i) {
      results[i] = angles[i - first];
    }
  }
}
#endif

}  // namespace

void sin_cos(std::span<const double> angles_rad, std::span<SinCos> results) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx")) return sin_cos_with_avx(angles_rad, results);
#endif
  for (std::size_t i = 0; i < angles_rad.size(); ++i) {
    const auto [sine, cosine] = Sleef_cinz_sincosd1_u10purec(angles_rad[i]);
    results[i] = angles_rad[i] == 0 ? of_no_angle : SinCos{sine, cosine};
  }
}

void atan2(std::span<const double> ys, std::span<const double> xs, std::span<double> results) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx")) return atan2_with_avx(ys, xs, results);
#endif
  for (std::size_t i = 0; i < ys.size(); ++i)
    results[i] = Sleef_cinz_atan2d1_u10purec(ys[i], xs[i]);
}

// Even for one number, the vector functions are the quicker.
SinCos sin_cos(double angle_rad) {
  SinCos result = of_no_angle;
  if (angle_rad != 0) sin_cos({&angle_rad, 1}, {&result, 1});
  return result;
}

double atan2(double y, double x) {
  double result = 0;
  atan2({&y, 1}, {&x, 1}, {&result, 1});
  return result;
}

double cos(double angle_rad) { return Sleef_cinz_cosd1_u10purec(angle_rad); }
double exp(double x) { return Sleef_cinz_expd1_u10purec(x); }
double expm1(double x) { return Sleef_cinz_expm1d1_u10purec(x); }
double log(double x) { return Sleef_cinz_logd1_u10purec(x); }
double log1p(double x) { return Sleef_cinz_log1pd1_u10purec(x); }
double pow(double base, double exponent) { return Sleef_cinz_powd1_u10purec(base, exponent); }

}  // namespace broadside::math
