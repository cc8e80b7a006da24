#include "server/cli/output/torpedo_report.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "server/cli/output/output.hpp"
#include "server/cli/tool_options.hpp"

namespace broadside {
namespace {

void print_blast(const TorpedoHit& hit, const Rules& rules) {
  if (hit.vitals.empty())
    return print_line("  The ship has no vitals, so nothing lessens the blast.");
  print_line(fmt::format("\nBlast: {:.2f} m to {}, the nearest of the vitals", hit.depth_m,
                         printable(hit.vitals)));
  for (const TorpedoPlate& plate : hit.plates) {
    print_line(fmt::format("  {}, {:g} mm, at {:.2f} m", printable(plate.plate), plate.thickness_mm,
                           plate.depth_m));
  }
  print_line(
      fmt::format("  It halves with each {:g} m and with each {:g} mm. The distance lets {:.1f}% "
                  "through and the plates {:.1f}%, so {:.1f}% arrives.",
                  rules.torpedo_halving_m, rules.torpedo_halving_mm, 100 * hit.depth_share,
                  100 * hit.plates_share, 100 * hit.depth_share * hit.plates_share));
}

void print_damage(const DamageDealt& damage, const TorpedoHit& hit, const ShellType& type,
                  const Rules& rules) {
  std::string line = fmt::format("\nDamage: {:.0f}", damage.amount);
  if (!damage.compartment.empty()) line += ", in " + printable(damage.compartment);
  if (damage.hit_points_left)
    line += fmt::format("; {:.0f} hit points left", *damage.hit_points_left);
  print_line(line);
  print_line(
      fmt::format("  It does {:.1f}% of its {:g} damage: {:g}% in any case, and of the rest as "
                  "much as arrives.",
                  100 * hit.damage_share, type.damage, 100 * rules.torpedo_damage_min_share));
}

}  // namespace

void print_torpedo_steps(const TorpedoShot& shot, const ShellType& type, const Rules& rules) {
  print_line(fmt::format("\nRun\n  {:.0f} m in {:.2f} s, at {:g} m/s and a depth of {:g} m",
                         shot.run_s * type.muzzle_speed_mps, shot.run_s, type.muzzle_speed_mps,
                         type.torpedo.depth_m));
  if (!shot.ended.hit) return print_line("\nDamage: none\n  It passed under or beside the ship.");
  const TorpedoHit& hit = *shot.ended.hit;
  print_line(fmt::format("\nEnd: {} on {}, at {}", shot.damage ? "burst" : "dud",
                         printable(hit.plate), point_text(hit.ship_point_m)));
  if (!shot.damage) {
    return print_line(
        fmt::format("\nDamage: none\n  It arms only after {:g} m.", type.torpedo.arming_m));
  }
  print_blast(hit, rules);
  print_damage(*shot.damage, hit, type, rules);
}

}  // namespace broadside
