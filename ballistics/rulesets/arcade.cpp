// The model that the World of Warships community documents (jcw780/wows_shell and
// landaire/wows-toolkit): one drag coefficient, and penetration from the shell's energy.

#include <algorithm>

#include "ballistics/math.hpp"
#include "ballistics/plate.hpp"

namespace broadside {
namespace {

enum Figure { krupp, normalization_deg };
constexpr auto piercing_keys = std::to_array<NumberKey>({
    {"krupp", 1, 100'000},
    {"normalization_deg", 0, 90},
});

enum Constant { penetration_factor, energy_exponent, caliber_exponent };
constexpr auto constant_keys = std::to_array<NumberKey>({
    {"penetration_factor", 1e-12, 1, 1e-7},
    {"energy_exponent", 0.1, 2, 0.69},
    {"caliber_exponent", -3, 3, -1.07},
});

double caliber_term(const ShellType& type, const Rules& rules) {
  return math::pow(type.caliber_mm / 1000, rules.ruleset_constants[caliber_exponent]);
}

double penetration_mm(const ShellModel& shell, double speed_mps) {
  const std::vector<double>& constants = shell.rules().ruleset_constants;
  const ShellType& type = shell.type();
  return constants[penetration_factor] * shell.figures().piercing[krupp] *
         math::pow(type.mass_kg * speed_mps * speed_mps, constants[energy_exponent]) *
         shell.shell_term();
}

// The ratio of a plate's thickness to its effective thickness, after the shell's normalization.
double squareness(const ShellModel& shell, double obliquity_deg) {
  const double turned_deg = obliquity_deg - shell.figures().piercing[normalization_deg];
  return math::cos(radians(std::max(0.0, turned_deg)));
}

PlateVerdict pierce(const ShellModel& shell, const Impact& impact) {
  PlateVerdict verdict = roll_for_ricochet(shell, impact);
  verdict.effective_mm = impact.thickness_mm / squareness(shell, impact.obliquity_deg);
  verdict.penetration_mm = penetration_mm(shell, impact.speed_mps);
  if (verdict.outcome != PlateOutcome::ricochet && verdict.penetration_mm > verdict.effective_mm) {
    verdict.outcome = PlateOutcome::penetrated;
    verdict.speed_out_mps =
        impact.speed_mps * (1 - math::exp(1 - verdict.penetration_mm / verdict.effective_mm));
  }
  return verdict;
}

double thickest_mm(const ShellModel& shell, double speed_mps, double obliquity_deg,
                   ArmorKind /*armor*/) {
  return penetration_mm(shell, speed_mps) * squareness(shell, obliquity_deg);
}

constexpr double gravity_mps2 = 9.8;
constexpr double gas_constant_j_per_kg_k = 8.31447 / 0.0289644;

}  // namespace

extern constexpr Ruleset arcade_ruleset{
    .name = "arcade",
    .atmosphere = {.gravity_mps2 = gravity_mps2,
                   .pressure_exponent = gravity_mps2 / (gas_constant_j_per_kg_k * 0.0065),
                   .gas_constant_j_per_kg_k = gas_constant_j_per_kg_k,
                   .tropopause_m = Air::ceiling_m},
    .uses_drag_table = false,
    .drag_factor_key = {"drag_coefficient", 0, 10},
    .piercing_keys = piercing_keys,
    .constant_keys = constant_keys,
    .pierce = pierce,
    .thickest_beaten_mm = thickest_mm,
    .shell_term = caliber_term,
};

}  // namespace broadside
