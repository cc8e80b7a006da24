#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>

namespace broadside {

enum class ShellKind { ap, he, sap, torpedo };

// Whether a shell goes on through plates and water until its fuze runs, or bursts at once.
constexpr bool has_delay_fuze(ShellKind kind) {
  switch (kind) {
    case ShellKind::ap:
      return true;
    case ShellKind::he:
    case ShellKind::sap:
    case ShellKind::torpedo:
      break;
  }
  return false;
}

// The standard curve of drag against Mach number that a shell follows, if any.
enum class DragTable { none, g1, g7 };

// The figures of a shell that belong to one ruleset.
struct ShellFigures {
  DragTable drag_table = DragTable::none;
  double drag_factor = 0;  // Times the table's drag coefficient; with no table, the coefficient.
  std::array<double, 4> piercing{};  // AP only: in the order of Ruleset::piercing_keys.
};

// How a torpedo runs. Its speed is ShellType::muzzle_speed_mps, in match time.
struct TorpedoFigures {
  double range_m = 10'000;
  double arming_m = 200;
  double depth_m = 2;
  double detection_m = 1000;
};

// The contents of a shell file.
struct ShellType {
  std::string name;
  ShellKind kind = ShellKind::ap;
  double caliber_mm = 0;
  double mass_kg = 0;
  double muzzle_speed_mps = 0;
  double damage = 0;
  double fuze_delay_s = 0;                     // AP
  double fuze_threshold_mm = 0;                // AP
  double penetration_mm = 0;                   // HE and SAP
  double fire_chance = 0;                      // HE
  std::array<double, 2> ricochet_deg{45, 60};  // Where ricochets begin, and where they are certain.
  double water_drag = 1;
  std::map<std::string, ShellFigures, std::less<>> figures;  // By the name of the ruleset.
  std::string extra_json;   // The studio's own [extra] table, for clients; empty if it has none.
  std::string speed_place;  // "file:line" of the muzzle speed, for a message about its reach.
  TorpedoFigures torpedo{};

  // Whether it can be flown under the ruleset of this name. A torpedo never can.
  bool has_figures_for(std::string_view ruleset) const;
};

// Faster shells are refused: a segment of their path would outgrow the exact crossing test.
inline constexpr double shell_speed_max_mps = 3000;

}  // namespace broadside
