#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace broadside {

enum class ArmorKind;
struct Impact;
struct PlateVerdict;
struct Ruleset;
class ShellModel;
struct ShellType;

// What shells fly through: gravity, and an ideal gas that cools with height up to the tropopause.
// The defaults are the International Standard Atmosphere's.
struct Atmosphere {
  double gravity_mps2 = 9.80665;
  double sea_temperature_k = 288.15;
  double sea_pressure_pa = 101325;
  double lapse_k_per_m = 0.0065;
  double pressure_exponent = 5.255876;  // Pressure goes with this power of the temperature.
  double gas_constant_j_per_kg_k = 287.05287;
  double tropopause_m = 11000;
  double stratosphere_scale_m = 6341.62;  // Higher up, pressure falls by e in this height.
  double sound_mps_per_root_k = 20.0467;
};

// The physics of a battle: a ruleset's formulas, and every constant in them.
struct Rules {
  const Ruleset* ruleset = nullptr;
  Atmosphere atmosphere;
  std::vector<double> ruleset_constants;  // One value for each of Ruleset::constant_keys.

  double shell_lifetime_s = 180;
  double obliquity_max_deg = 89.9;
  // A shell this many times wider than a plate is thick cannot ricochet off it.
  double overmatch_ratio = 14.3;
  double ricochet_speed_share = 0.8;
  // A shell caught between converging plates would bounce for ever; this many, and it is stopped.
  double ricochets_max = 8;
  double water_drag_kg_per_m3 = 392.94;
  double shell_width_share = 1;  // Of its caliber. A narrower opening is closed to it.

  // These four apply only in a ruleset that has duds, skips and near misses.
  double dud_damage_share = 0.25;
  double skip_below_deg = 7;
  double skip_speed_share = 0.6;
  double fragment_hole_calibers = 0.5;

  // A compartment's surface this near to a plate counts as lying on it.
  double compartment_probe_m = 0.01;
  // The shares of a shell's damage that each class of hit does.
  double citadel_share = 1;
  double penetration_share = 0.33;
  double overpenetration_share = 0.1;
  // What a penetration does once this much of a compartment's hit points is gone, and once all is.
  double saturation_threshold_share = 0.5;
  double saturated_share = 0.165;
  double depleted_share = 0.1;

  // A burst's fragments. Their reach and penetration grow with the shell's caliber.
  double fragments = 16;
  double fragment_reach_calibers = 50;
  double fragment_penetration_calibers = 0.0625;
  // The shares of a shell's damage by which a fragment, and a shell that ends there, harm a module.
  double fragment_harm_share = 0.02;
  double direct_harm_share = 0.33;
  // A module takes this share of its ship's hit points, unless it has a number of its own.
  double module_hit_points_share = 0.2;
  // Harm puts a module out of action for this long times the share of its hit points that it took.
  double module_outage_s = 60;
  double detonation_chance = 0.5;  // When a magazine is destroyed.
  double engines_out_speed_share = 0.2;

  double fire_damage_share_per_s = 0.003;
  double fires_max = 4;  // On one ship at once.
  // Heat runs from 0 to a fire's 1. It spreads to cooler neighbors, and fades.
  double heat_spread_per_s = 0.02;
  double heat_fade_per_s = 0.01;
  double ignition_heat = 0.6;
  // Water is 1 in a compartment that is full to the waterline at rest.
  double dousing_water_share = 0.25;
  double hole_calibers = 4;  // How wide a hole is, with the torn plating around it.
  double water_seep_per_s = 0.002;
  double water_pumped_per_s = 0.005;
  // Each percent of its displacement that a ship has taken in costs this many percent of its speed.
  double flooding_slowdown = 3;
  double metacentric_height_beams = 0.08;
  double list_max_deg = 80;
  double capsize_deg = 35;
  double sinking_s = 20;  // How long a wreck takes to go down.
  double list_rate_dps = 0.5;
  double repair_cooldown_s = 80;
  // The shares of damage that a heal can restore: of fire and flooding, of citadel hits, and of all
  // other damage.
  double healable_fire_share = 1;
  double healable_citadel_share = 0.1;
  double healable_other_share = 0.5;
  double friendly_fire_share = 1;  // Scales all harm between allies.

  // A torpedo's blast halves with each so much distance, and with each so much plate. The torpedo
  // does the least share of its damage if no blast reaches the vitals, and all of it if all does.
  double torpedo_halving_m = 10;
  double torpedo_halving_mm = 200;
  double torpedo_damage_min_share = 0.4;
  double torpedo_reach_m = 15;  // It harms modules this near.
  double torpedo_hole_calibers = 5;

  double on_target_deg = 2;  // A turret fires when it bears this near to its aim point.
  // A ship's screws drive water past its rudder: it turns as if at this share of its ordered speed.
  double steerage_share = 0.3;
  double border_zone_m = 200;  // This near to the border, a ship is turned back.

  // Slower contact than this does no damage. A ship whose speed a collision changes by the fatal
  // speed loses all of its hit points, and less goes with the square.
  double ramming_min_mps = 1;
  double ramming_fatal_mps = 15;
  double sway_fade_per_s = 0.3;

  double lookout_interval_s = 0.2;
  double struck_spotting_s = 2;
  double flash_spotting_s = 20;  // So long after a salvo, a ship is seen from its guns' range.
  double shell_sight_m = 2500;   // From this near, a team sees a shell whose launch it did not see.
  double close_spotting_m = 2000;  // Ships this near see each other through smoke and land.
  double smoke_sight_m = 12000;    // From this near, a team sees smoke that is not its own.
  double smoke_interval_s = 5;     // The time between the puffs that a ship lays.

  // Domination. A team wins when it has `points_to_win`, and loses when it has none.
  double capture_s = 45;
  double capture_together_s = 30;  // With two or more ships in the zone.
  double capture_hit_share = 0.5;  // A hit takes this much of a ship's share of a capture.
  double zone_points = 6;          // For each zone that a team owns, once in each interval.
  double zone_points_interval_s = 5;
  double starting_points = 300;
  double points_to_win = 1000;
  double sinking_points_won = 35;
  double sinking_points_lost = 50;

  // A director's pose that is farther than either from the last is a teleport.
  double teleport_m = 25;
  double teleport_deg = 20;
};

// A number that a file may set, with the values that make sense for it.
struct NumberKey {
  std::string_view name;
  double min;
  double max;
  std::optional<double> fallback;  // Without one, the file must give the number.
};

// One model of flight and penetration. Each is one file in rulesets/.
struct Ruleset {
  std::string_view name;
  Atmosphere atmosphere;

  // The keys of a shell file's table for this ruleset.
  bool uses_drag_table = false;
  NumberKey drag_factor_key{};
  // If set, shells fly by that ruleset's table. Their own has no drag, and may be left out.
  std::string_view drag_from;
  std::span<const NumberKey> piercing_keys;  // Only AP shells have them.

  std::span<const NumberKey> constant_keys;  // The constants of `pierce`.

  // What a plate does to an AP shell.
  PlateVerdict (*pierce)(const ShellModel& shell, const Impact& impact);
  // The thickest plate that an AP shell beats, ricochets aside.
  double (*thickest_beaten_mm)(const ShellModel& shell, double speed_mps, double obliquity_deg,
                               ArmorKind armor);

  // A factor of the penetration formula that depends only on the shell. ShellModel caches it.
  double (*shell_term)(const ShellType& type, const Rules& rules) = nullptr;

  // The chance that an AP shell's fuze fails. Without this, none does.
  double (*dud_chance)(const ShellModel& shell) = nullptr;
  // Whether AP can skip off the sea, and HE bursts on it.
  bool has_skips_and_near_misses = false;

  // The table of a shell's file that has its drag.
  std::string_view drag_table_name() const { return drag_from.empty() ? name : drag_from; }
};

// All rulesets. The first is the default.
std::span<const Ruleset* const> rulesets();

// The named ruleset with its own constants, if there is one.
std::optional<Rules> rules_named(std::string_view name);

Rules default_rules();

}  // namespace broadside
