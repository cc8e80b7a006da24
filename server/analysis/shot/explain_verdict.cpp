#include "server/analysis/shot/explain_verdict.hpp"

#include <fmt/core.h>

#include "ballistics/math.hpp"
#include "ballistics/plate.hpp"

namespace broadside {
namespace {

// A smaller turn would be printed as 0.0°.
constexpr double turn_min_deg = 0.05;

// An edge resists as the plate whose effective thickness is the path inside it.
std::string thickness_met(const PlateHit& hit) {
  if (!hit.path_mm) return fmt::format("the plate's {:g} mm", hit.thickness_mm);
  return fmt::format("the {:.1f} mm that this path counts as",
                     *hit.path_mm * math::cos(radians(hit.verdict.obliquity_deg)));
}

// Compares the penetration with the thickness that it must exceed. A ruleset gives penetration
// either for a perpendicular hit, to compare with the effective thickness, or for the actual angle.
std::string compare_penetration(const ShellModel& shell, const PlateHit& hit,
                                std::string_view verb) {
  const double penetration_mm = hit.verdict.penetration_mm;
  if (!has_delay_fuze(shell.type().kind)) {
    return fmt::format("its {:g} mm of penetration, the same at any angle, {} {}", penetration_mm,
                       verb, thickness_met(hit));
  }
  if (penetration_mm == thickest_beaten_mm(shell, hit.speed_in_mps, 0)) {
    return fmt::format("its {:.1f} mm of penetration {} the effective {:.1f} mm", penetration_mm,
                       verb, hit.verdict.effective_mm);
  }
  return fmt::format("its {:.1f} mm of penetration at this angle {} {}", penetration_mm, verb,
                     thickness_met(hit));
}

std::string explain_ricochet(const ShellModel& shell, const PlateHit& hit) {
  const PlateVerdict& verdict = hit.verdict;
  if (verdict.ricochet_chance < 1) {
    return fmt::format("At {:.1f}° the chance of a ricochet is {:.1f}%, and it came up.",
                       verdict.obliquity_deg, 100 * verdict.ricochet_chance);
  }
  // Rulesets with a limit speed deflect only a shell that the plate would otherwise stop.
  if (verdict.limit_speed_mps > 0) {
    return fmt::format("At {:.1f}° it glances off, since {}.", verdict.obliquity_deg,
                       compare_penetration(shell, hit, "does not beat"));
  }
  return fmt::format("At {:.1f}° a ricochet off this plate is certain.", verdict.obliquity_deg);
}

std::string explain_outcome(const ShellModel& shell, const PlateHit& hit) {
  const PlateVerdict& verdict = hit.verdict;
  const std::string chance_note =
      verdict.ricochet_chance > 0
          ? fmt::format(" It escaped a ricochet, of which the chance was {:.1f}%.",
                        100 * verdict.ricochet_chance)
          : "";
  switch (verdict.reason) {
    case PlateReason::beaten:
      return fmt::format("It gets through: {}.{}", compare_penetration(shell, hit, "beats"),
                         chance_note);
    case PlateReason::overmatched:
      return fmt::format(
          "Overmatch: the caliber is over {:g} times the thickness, so it cannot ricochet, and {}.",
          shell.rules().overmatch_ratio, compare_penetration(shell, hit, "beats"));
    case PlateReason::too_thick:
      return fmt::format("The plate holds: {}.{}", compare_penetration(shell, hit, "does not beat"),
                         chance_note);
    case PlateReason::too_oblique:
      return explain_ricochet(shell, hit);
    case PlateReason::no_room_to_turn:
      return "It would have ricocheted, but the plate just passed leaves it no room to turn.";
    case PlateReason::too_many_ricochets:
      return fmt::format(
          "It would have ricocheted, but has had the {:g} ricochets that a shell may.",
          shell.rules().ricochets_max);
  }
  return {};
}

// Why the plate counts as it does. Each sentence ends in a space.
std::string explain_resistance(const ShellModel& shell, const PlateHit& hit) {
  std::string text;
  if (hit.opening_mm) {
    text += fmt::format(
        "The shell is {:g} mm wide and does not fit through a gap of {:.3g} mm, so it meets the "
        "thinner plate beside the gap. ",
        shell.width_m() * 1000, *hit.opening_mm);
  }
  if (hit.path_mm) {
    text += fmt::format("It enters the plate by an edge, with a path of {:.0f} mm inside it. ",
                        *hit.path_mm);
  }
  if (hit.verdict.uncapped_extra_share > 0) {
    text += fmt::format("It has no cap, so this face-hardened plate counts {:.1f}% thicker. ",
                        100 * hit.verdict.uncapped_extra_share);
  }
  return text;
}

// What else the plate does to the shell. Each sentence begins with a space.
std::string explain_effects(const ShellModel& shell, const PlateHit& hit) {
  const PlateVerdict& verdict = hit.verdict;
  std::string text;
  if (verdict.turn_deg >= turn_min_deg) {
    text += fmt::format(" It turns {:.1f}° toward the plate's normal.", verdict.turn_deg);
  }
  if (verdict.loses_cap && hit.armor == ArmorKind::face_hardened) {
    text += " It loses its cap to the hard face.";
  } else if (verdict.loses_cap) {
    text += fmt::format(" It loses its cap to a plate of {:.2g} calibers.",
                        hit.thickness_mm / shell.type().caliber_mm);
  }
  if (verdict.breaks_up) {
    text += fmt::format(
        " It breaks up and will not burst, since it only just beats face-hardened plate: at {:.0f} "
        "m/s, where it needs {:.0f}.",
        hit.speed_in_mps, verdict.limit_speed_mps);
  }
  return text;
}

}  // namespace

std::string explain_verdict(const ShellModel& shell, const PlateHit& hit) {
  return explain_resistance(shell, hit) + explain_outcome(shell, hit) + explain_effects(shell, hit);
}

}  // namespace broadside
