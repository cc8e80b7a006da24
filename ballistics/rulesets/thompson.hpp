#pragma once

#include <algorithm>

#include "ballistics/math.hpp"
#include "ballistics/plate.hpp"

// The US Navy's empirical limit speed, by Thompson's formula, which works in inches, pounds and
// feet. A ruleset that uses it begins its constants with these.
namespace broadside::thompson {

// F = slope · (T/D − pivot) · (b² + angle_term) + base, and L = scale · D · F · √(T/W) / cos b.
enum Constant { slope, pivot, angle_term, base, scale, ricochet_from_deg, constant_count };
inline constexpr auto constant_keys = std::to_array<NumberKey>({
    {"thompson_slope", 0.01, 100, 6},
    {"thompson_pivot", 0, 10, 0.45},
    {"thompson_angle_term", 1, 1e5, 2000},
    {"thompson_base", 0, 1e6, 40000},
    {"thompson_scale", 1e-4, 10, 0.024056},
    {"ricochet_from_deg", 0, 90, 45},
});

// The limit speed at one obliquity, as cubic · r³ + linear · r, where r = √(thickness / caliber).
class LimitSpeed {
 public:
  LimitSpeed(const ShellModel& shell, double obliquity_deg, double quality, double factor)
      : caliber_mm_(shell.type().caliber_mm) {
    constexpr double mm_per_inch = 25.4;
    constexpr double kg_per_pound = 0.45359237;
    constexpr double m_per_foot = 0.3048;
    const std::vector<double>& constants = shell.rules().ruleset_constants;
    const double caliber_in = caliber_mm_ / mm_per_inch;
    const double weight_lb = shell.type().mass_kg / kg_per_pound;
    const double mps_per_f = constants[scale] * caliber_in * std::sqrt(caliber_in / weight_lb) /
                             math::cos(radians(obliquity_deg)) * quality * factor * m_per_foot;
    const double f_per_ratio =
        constants[slope] * (obliquity_deg * obliquity_deg + constants[angle_term]);
    cubic_ = mps_per_f * f_per_ratio;
    linear_ = mps_per_f * (constants[base] - f_per_ratio * constants[pivot]);
  }

  double of_plate_mps(double thickness_mm) const {
    return std::max(0.0, at(std::sqrt(thickness_mm / caliber_mm_)));
  }

  // Newton's method, from above the root of a convex curve, falls until rounding stops it.
  double thickness_at_mm(double speed_mps) const {
    double root = 1 + (std::abs(linear_) + speed_mps) / cubic_;
    while (true) {
      const double next = root - (at(root) - speed_mps) / (3 * cubic_ * root * root + linear_);
      if (!(next < root)) return root * root * caliber_mm_;
      root = next;
    }
  }

 private:
  double at(double root) const { return (cubic_ * root * root + linear_) * root; }

  double caliber_mm_;
  double cubic_;
  double linear_;
};

// A shell above the limit speed goes on with the energy that is left. A slower one ricochets or
// stops, by its obliquity.
inline PlateVerdict judge(const ShellModel& shell, const Impact& impact, const auto& limit) {
  const double limit_mps = limit.of_plate_mps(impact.thickness_mm);
  PlateVerdict verdict{
      .effective_mm = impact.thickness_mm / math::cos(radians(impact.obliquity_deg)),
      .penetration_mm = limit.thickness_at_mm(impact.speed_mps),
      .limit_speed_mps = limit_mps};
  if (impact.speed_mps > limit_mps) {
    verdict.outcome = PlateOutcome::penetrated;
    verdict.speed_out_mps = std::sqrt(impact.speed_mps * impact.speed_mps - limit_mps * limit_mps);
  } else if (impact.obliquity_deg >= shell.rules().ruleset_constants[ricochet_from_deg]) {
    verdict.outcome = PlateOutcome::ricochet;
    verdict.ricochet_chance = 1;
  }
  return verdict;
}

}  // namespace broadside::thompson
