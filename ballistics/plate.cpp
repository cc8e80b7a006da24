#include "ballistics/plate.hpp"

#include <algorithm>

#include "ballistics/math.hpp"
#include "common/check.hpp"

namespace broadside {
namespace {

// HE and SAP work alike in every ruleset, and the angle does not change what they get through.
PlateVerdict strike_with_explosive(const ShellModel& shell, const Impact& impact,
                                   PlateVerdict verdict) {
  const ShellType& type = shell.type();
  verdict.effective_mm = impact.thickness_mm;
  verdict.penetration_mm = type.penetration_mm;
  if (verdict.outcome == PlateOutcome::ricochet) return verdict;
  verdict.bursts = true;
  if (type.penetration_mm >= impact.thickness_mm) verdict.outcome = PlateOutcome::penetrated;
  return verdict;
}

PlateVerdict strike_by_kind(const ShellModel& shell, const Impact& impact) {
  switch (shell.type().kind) {
    case ShellKind::ap:
      return shell.rules().ruleset->pierce(shell, impact);
    case ShellKind::sap:
      return strike_with_explosive(shell, impact, roll_for_ricochet(shell, impact));
    case ShellKind::he:
    case ShellKind::torpedo:
      break;
  }
  return strike_with_explosive(shell, impact, {});
}

}  // namespace

PlateVerdict strike_plate(const ShellModel& shell, Impact impact) {
  const Rules& rules = shell.rules();
  const ShellType& type = shell.type();
  impact.obliquity_deg = std::min(impact.obliquity_deg, rules.obliquity_max_deg);

  PlateVerdict verdict = strike_by_kind(shell, impact);
  verdict.obliquity_deg = impact.obliquity_deg;
  switch (verdict.outcome) {
    case PlateOutcome::penetrated:
      if (verdict.reason != PlateReason::overmatched) verdict.reason = PlateReason::beaten;
      verdict.arms_fuze =
          has_delay_fuze(type.kind) && verdict.effective_mm >= type.fuze_threshold_mm;
      break;
    case PlateOutcome::ricochet:
      verdict.reason = PlateReason::too_oblique;
      verdict.speed_out_mps = impact.speed_mps * rules.ricochet_speed_share;
      break;
    case PlateOutcome::stopped:
      verdict.reason = PlateReason::too_thick;
      break;
  }
  BROADSIDE_CHECK(verdict.speed_out_mps <= impact.speed_mps);
  return verdict;
}

double thickest_beaten_mm(const ShellModel& shell, double speed_mps, double obliquity_deg,
                          ArmorKind armor) {
  if (!has_delay_fuze(shell.type().kind)) return shell.type().penetration_mm;
  const Rules& rules = shell.rules();
  return rules.ruleset->thickest_beaten_mm(shell, speed_mps,
                                           std::min(obliquity_deg, rules.obliquity_max_deg), armor);
}

PlateVerdict roll_for_ricochet(const ShellModel& shell, const Impact& impact) {
  const auto [first_deg, certain_deg] = shell.type().ricochet_deg;
  PlateVerdict verdict;
  if (impact.obliquity_deg <= first_deg) return verdict;
  if (shell.type().caliber_mm > shell.rules().overmatch_ratio * impact.thickness_mm) {
    verdict.reason = PlateReason::overmatched;
    return verdict;
  }
  verdict.ricochet_chance = impact.obliquity_deg >= certain_deg
                                ? 1
                                : (impact.obliquity_deg - first_deg) / (certain_deg - first_deg);
  if (impact.ricochet_roll < verdict.ricochet_chance) verdict.outcome = PlateOutcome::ricochet;
  return verdict;
}

double obliquity_deg(Vec3 path, Vec3 normal) {
  return degrees(math::atan2(length(cross(path, normal)), std::abs(dot(path, normal))));
}

}  // namespace broadside
