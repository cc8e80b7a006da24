// The flight of `historical`, with two kinds of armor, caps, and shells that turn, break up or fail
// to burst. The forms follow Nathan Okun's work on naval armor; docs/detailed.md says which
// constants are fitted.

#include "ballistics/rulesets/thompson.hpp"

namespace broadside {
namespace {

enum Figure { face_limit_factor, cap_plate_calibers, dud_chance };
constexpr auto piercing_keys = std::to_array<NumberKey>({
    {"face_limit_factor", 0.01, 100, 1},
    {"cap_plate_calibers", 0, 100, 0.08},
    {"dud_chance", 0, 1, 0.1},
});

enum Constant {
  face_factor = thompson::constant_count,
  face_density_exponent,
  face_speed_exponent,
  face_obliquity_exponent,
  face_scale_exponent,
  homogeneous_factor,
  homogeneous_scale_exponent,
  homogeneous_oblique_factor,
  homogeneous_blend_from_deg,
  homogeneous_blend_to_deg,
  uncapped_extra_share,
  uncapped_fade_deg,
  break_up_share,
};
constexpr auto constant_keys = [] {
  constexpr auto own = std::to_array<NumberKey>({
      {"face_factor", 0.01, 100, 1.2},
      {"face_density_exponent", 0, 2, 0.2},
      {"face_speed_exponent", 0.5, 4, 1.21},
      {"face_obliquity_exponent", 0, 4, 1.65},
      {"face_scale_exponent", -2, 2, 0.31},
      {"homogeneous_factor", 0.01, 100, 0.965},
      {"homogeneous_scale_exponent", -2, 2, -0.25},
      {"homogeneous_oblique_factor", 0.01, 100, 1.12},
      {"homogeneous_blend_from_deg", 0, 90, 45},
      {"homogeneous_blend_to_deg", 0, 90, 60},
      {"uncapped_extra_share", 0, 10, 0.3},
      {"uncapped_fade_deg", 1, 90, 55},
      {"break_up_share", 0, 1, 0.9},
  });
  std::array<NumberKey, thompson::constant_count + own.size()> all{};
  std::ranges::copy(own, std::ranges::copy(thompson::constant_keys, all.begin()).out);
  return all;
}();

// The shell that the formulas are scaled from.
constexpr double reference_caliber_m = 0.3;
constexpr double reference_density_kg_per_m3 = 18'000;
constexpr double reference_speed_mps = 500;

// The limit speed of face-hardened plate at one obliquity.
class FaceLimitSpeed {
 public:
  FaceLimitSpeed(const ShellModel& shell, double obliquity_deg, double quality) {
    const std::vector<double>& constants = shell.rules().ruleset_constants;
    const double caliber_m = shell.type().caliber_mm / 1000;
    const double density_kg_per_m3 = shell.type().mass_kg / (caliber_m * caliber_m * caliber_m);
    exponent_ = constants[face_speed_exponent];
    speed_mps_ = reference_speed_mps * shell.figures().piercing[face_limit_factor];
    thickness_mm_ =
        constants[face_factor] * shell.type().caliber_mm *
        math::pow(density_kg_per_m3 / reference_density_kg_per_m3,
                  constants[face_density_exponent]) *
        math::pow(math::cos(radians(obliquity_deg)), constants[face_obliquity_exponent]) *
        math::pow(caliber_m / reference_caliber_m, constants[face_scale_exponent]) / quality;
  }

  double of_plate_mps(double thickness_mm) const {
    return speed_mps_ * math::pow(thickness_mm / thickness_mm_, 1 / exponent_);
  }

  double thickness_at_mm(double speed_mps) const {
    return thickness_mm_ * math::pow(speed_mps / speed_mps_, exponent_);
  }

 private:
  double exponent_;
  double speed_mps_;  // The limit speed of a plate of `thickness_mm_`.
  double thickness_mm_;
};

thompson::LimitSpeed homogeneous_limit_speed(const ShellModel& shell, double obliquity_deg,
                                             double quality) {
  const std::vector<double>& constants = shell.rules().ruleset_constants;
  const double square_on = constants[homogeneous_factor] *
                           math::pow(shell.type().caliber_mm / 1000 / reference_caliber_m,
                                     constants[homogeneous_scale_exponent]);
  const double from_deg = constants[homogeneous_blend_from_deg];
  const double to_deg = constants[homogeneous_blend_to_deg];
  const double blend = obliquity_deg <= from_deg ? 0
                       : obliquity_deg >= to_deg ? 1
                                                 : (obliquity_deg - from_deg) / (to_deg - from_deg);
  return {shell, obliquity_deg, quality,
          square_on + (constants[homogeneous_oblique_factor] - square_on) * blend};
}

// How much thicker face-hardened plate is to a shell that has no cap, as a share.
double extra_share_without_cap(const ShellModel& shell, double obliquity_deg) {
  const std::vector<double>& constants = shell.rules().ruleset_constants;
  return constants[uncapped_extra_share] *
         std::max(0.0, 1 - obliquity_deg / constants[uncapped_fade_deg]);
}

// ½·asin(sin 2b / (r² + r·√(r² − 1))) with r = v/L, written so that L may be 0.
double turn_toward_normal_rad(const Impact& impact, double limit_mps, double residual_mps) {
  const double sine = math::sin_cos(radians(2 * impact.obliquity_deg)).sin * limit_mps * limit_mps /
                      (impact.speed_mps * (impact.speed_mps + residual_mps));
  return math::atan2(sine, std::sqrt(std::max(0.0, 1 - sine * sine))) / 2;
}

PlateVerdict pierce(const ShellModel& shell, const Impact& impact) {
  const double cap_calibers = shell.figures().piercing[cap_plate_calibers];
  const bool has_cap = cap_calibers > 0 && !impact.has_lost_cap;
  const bool is_face_hardened = impact.armor == ArmorKind::face_hardened;
  const double quality = impact.detailed_quality.value_or(impact.quality);
  const double extra_share =
      is_face_hardened && !has_cap ? extra_share_without_cap(shell, impact.obliquity_deg) : 0;

  PlateVerdict verdict =
      is_face_hardened
          ? thompson::judge(
                shell, impact,
                FaceLimitSpeed(shell, impact.obliquity_deg, quality * (1 + extra_share)))
          : thompson::judge(shell, impact,
                            homogeneous_limit_speed(shell, impact.obliquity_deg, quality));
  verdict.uncapped_extra_share = extra_share;
  verdict.loses_cap =
      has_cap && verdict.outcome != PlateOutcome::stopped &&
      (is_face_hardened || impact.thickness_mm >= cap_calibers * shell.type().caliber_mm);
  if (verdict.outcome != PlateOutcome::penetrated) return verdict;

  const double turn_rad =
      turn_toward_normal_rad(impact, verdict.limit_speed_mps, verdict.speed_out_mps);
  verdict.turn_deg = degrees(turn_rad);
  verdict.speed_out_mps *= math::cos(turn_rad);
  verdict.breaks_up = is_face_hardened &&
                      impact.thickness_mm >
                          shell.rules().ruleset_constants[break_up_share] * verdict.penetration_mm;
  return verdict;
}

double thickest_mm(const ShellModel& shell, double speed_mps, double obliquity_deg,
                   ArmorKind armor) {
  return pierce(shell, {.speed_mps = speed_mps, .obliquity_deg = obliquity_deg, .armor = armor})
      .penetration_mm;
}

}  // namespace

extern constexpr Ruleset detailed_ruleset{
    .name = "detailed",
    .atmosphere = {},
    .drag_from = "historical",
    .piercing_keys = piercing_keys,
    .constant_keys = constant_keys,
    .pierce = pierce,
    .thickest_beaten_mm = thickest_mm,
    .dud_chance = [](const ShellModel& shell) { return shell.figures().piercing[dud_chance]; },
    .has_skips_and_near_misses = true,
};

}  // namespace broadside
