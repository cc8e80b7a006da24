// Standard drag tables in the standard atmosphere, and Thompson's formula for every plate.

#include "ballistics/rulesets/thompson.hpp"

namespace broadside {
namespace {

enum Figure { limit_factor };
constexpr auto piercing_keys = std::to_array<NumberKey>({{"limit_factor", 0.01, 100, 1}});

thompson::LimitSpeed limit_speed(const ShellModel& shell, double obliquity_deg, double quality) {
  return {shell, obliquity_deg, quality, shell.figures().piercing[limit_factor]};
}

PlateVerdict pierce(const ShellModel& shell, const Impact& impact) {
  return thompson::judge(shell, impact, limit_speed(shell, impact.obliquity_deg, impact.quality));
}

double thickest_mm(const ShellModel& shell, double speed_mps, double obliquity_deg,
                   ArmorKind /*armor*/) {
  return limit_speed(shell, obliquity_deg, 1).thickness_at_mm(speed_mps);
}

}  // namespace

extern constexpr Ruleset historical_ruleset{
    .name = "historical",
    .atmosphere = {},
    .uses_drag_table = true,
    .drag_factor_key = {"form_factor", 0, 10},
    .piercing_keys = piercing_keys,
    .constant_keys = thompson::constant_keys,
    .pierce = pierce,
    .thickest_beaten_mm = thickest_mm,
};

}  // namespace broadside
