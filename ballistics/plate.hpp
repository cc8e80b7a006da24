#pragma once

#include <optional>
#include <string>

#include "ballistics/shell_model.hpp"
#include "broadside/plate_verdict.hpp"

// What a plate does to a shell. Speeds and angles are relative to the plate.
namespace broadside {

// A two-sided sheet of armor.
struct Plate {
  std::string name;
  double thickness_mm = 0;
  double quality = 1;
  bool solid = false;  // A closed slab, its faces' fronts outward, that counts where it is entered.
  ArmorKind armor = ArmorKind::homogeneous;
  std::optional<double> detailed_quality;  // In place of `quality`, under `detailed`.
};

struct Impact {
  double thickness_mm = 0;
  double quality = 1;
  double speed_mps = 0;
  double obliquity_deg = 0;  // From the plate's normal: 0 is square on.
  double ricochet_roll = 0;  // Uniform in [0, 1): the shell bounces if its chance is higher.
  ArmorKind armor = ArmorKind::homogeneous;
  std::optional<double> detailed_quality;
  bool has_lost_cap = false;
};

PlateVerdict strike_plate(const ShellModel& shell, Impact impact);

// The thickest plate that the shell gets through, ricochets aside.
double thickest_beaten_mm(const ShellModel& shell, double speed_mps, double obliquity_deg,
                          ArmorKind armor = ArmorKind::homogeneous);

// The beginning of a verdict, for rulesets that decide ricochets by the shell's own angles and
// overmatch. Unless the outcome is a ricochet, the caller goes on to decide it.
PlateVerdict roll_for_ricochet(const ShellModel& shell, const Impact& impact);

// The angle between a path and a plate's normal, whichever side that is on.
double obliquity_deg(Vec3 path, Vec3 normal);

}  // namespace broadside
