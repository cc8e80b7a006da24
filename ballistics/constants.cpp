#include "ballistics/constants.hpp"

#include <array>

#include "ballistics/air.hpp"

namespace broadside {
namespace {

template <class Owner>
struct ConstantField {
  std::string_view name;
  double Owner::*value;
  double min;
  double max;
  bool is_count = false;

  RuleConstant in(Owner& owner) const { return {name, &(owner.*value), min, max, is_count}; }
};

// These ranges keep the air warmer than absolute zero, and thin enough for the longest step.
constexpr auto atmosphere_constants = std::to_array<ConstantField<Atmosphere>>({
    {"gravity_mps2", &Atmosphere::gravity_mps2, 0, 30},
    {"sea_temperature_k", &Atmosphere::sea_temperature_k, 230, 350},
    {"sea_pressure_pa", &Atmosphere::sea_pressure_pa, 0, 150000},
    {"lapse_k_per_m", &Atmosphere::lapse_k_per_m, 0, 0.0095},
    {"pressure_exponent", &Atmosphere::pressure_exponent, 0, 10},
    {"gas_constant_j_per_kg_k", &Atmosphere::gas_constant_j_per_kg_k, 250, 5000},
    {"tropopause_m", &Atmosphere::tropopause_m, 1000, Air::ceiling_m},
    {"stratosphere_scale_m", &Atmosphere::stratosphere_scale_m, 3000, 100000},
    {"sound_mps_per_root_k", &Atmosphere::sound_mps_per_root_k, 1, 100},
});

constexpr auto rule_constants = std::to_array<ConstantField<Rules>>({
    {"shell_lifetime_s", &Rules::shell_lifetime_s, 0.1, 3600},
    {"obliquity_max_deg", &Rules::obliquity_max_deg, 0, 89.999},
    {"overmatch_ratio", &Rules::overmatch_ratio, 0, 1e6},
    {"ricochet_speed_share", &Rules::ricochet_speed_share, 0, 1},
    {"ricochets_max", &Rules::ricochets_max, 0, 100, true},
    {"water_drag_kg_per_m3", &Rules::water_drag_kg_per_m3, 0, 100000},
    {"shell_width_share", &Rules::shell_width_share, 0, 4},
    {"dud_damage_share", &Rules::dud_damage_share, 0, 1},
    {"skip_below_deg", &Rules::skip_below_deg, 0, 45},
    {"skip_speed_share", &Rules::skip_speed_share, 0, 1},
    {"fragment_hole_calibers", &Rules::fragment_hole_calibers, 0, 100},
    {"compartment_probe_m", &Rules::compartment_probe_m, 0.0001, 1},
    {"citadel_share", &Rules::citadel_share, 0, 100},
    {"penetration_share", &Rules::penetration_share, 0, 100},
    {"overpenetration_share", &Rules::overpenetration_share, 0, 100},
    {"saturation_threshold_share", &Rules::saturation_threshold_share, 0, 1},
    {"saturated_share", &Rules::saturated_share, 0, 100},
    {"depleted_share", &Rules::depleted_share, 0, 100},
    {"fragments", &Rules::fragments, 0, 256, true},
    {"fragment_reach_calibers", &Rules::fragment_reach_calibers, 0, 1000},
    {"fragment_penetration_calibers", &Rules::fragment_penetration_calibers, 0, 100},
    {"fragment_harm_share", &Rules::fragment_harm_share, 0, 100},
    {"direct_harm_share", &Rules::direct_harm_share, 0, 100},
    {"module_hit_points_share", &Rules::module_hit_points_share, 0.001, 1e6},
    {"module_outage_s", &Rules::module_outage_s, 0, 86400},
    {"detonation_chance", &Rules::detonation_chance, 0, 1},
    {"engines_out_speed_share", &Rules::engines_out_speed_share, 0, 1},
    {"fire_damage_share_per_s", &Rules::fire_damage_share_per_s, 0, 1},
    {"fires_max", &Rules::fires_max, 0, 10000, true},
    {"heat_spread_per_s", &Rules::heat_spread_per_s, 0, 1},
    {"heat_fade_per_s", &Rules::heat_fade_per_s, 0, 1},
    {"ignition_heat", &Rules::ignition_heat, 0.01, 2},
    {"dousing_water_share", &Rules::dousing_water_share, 0, 2},
    {"hole_calibers", &Rules::hole_calibers, 0, 100},
    {"water_seep_per_s", &Rules::water_seep_per_s, 0, 0.05},
    {"water_pumped_per_s", &Rules::water_pumped_per_s, 0, 1},
    {"flooding_slowdown", &Rules::flooding_slowdown, 0, 100},
    {"metacentric_height_beams", &Rules::metacentric_height_beams, 0.001, 10},
    {"list_max_deg", &Rules::list_max_deg, 0, 80},
    {"capsize_deg", &Rules::capsize_deg, 1, 90},
    {"sinking_s", &Rules::sinking_s, 0, 600},
    {"list_rate_dps", &Rules::list_rate_dps, 0.001, 30},
    {"repair_cooldown_s", &Rules::repair_cooldown_s, 0, 86400},
    {"healable_fire_share", &Rules::healable_fire_share, 0, 1},
    {"healable_citadel_share", &Rules::healable_citadel_share, 0, 1},
    {"healable_other_share", &Rules::healable_other_share, 0, 1},
    {"friendly_fire_share", &Rules::friendly_fire_share, 0, 10},
    {"torpedo_halving_m", &Rules::torpedo_halving_m, 0.01, 1e6},
    {"torpedo_halving_mm", &Rules::torpedo_halving_mm, 0.01, 1e9},
    {"torpedo_damage_min_share", &Rules::torpedo_damage_min_share, 0, 1},
    {"torpedo_reach_m", &Rules::torpedo_reach_m, 0, 1000},
    {"torpedo_hole_calibers", &Rules::torpedo_hole_calibers, 0, 100},
    {"on_target_deg", &Rules::on_target_deg, 0.01, 180},
    {"steerage_share", &Rules::steerage_share, 0, 1},
    {"border_zone_m", &Rules::border_zone_m, 0, 100000},
    {"ramming_min_mps", &Rules::ramming_min_mps, 0.1, 10000},
    {"ramming_fatal_mps", &Rules::ramming_fatal_mps, 0.1, 1e9},
    {"sway_fade_per_s", &Rules::sway_fade_per_s, 0.001, 5},
    {"lookout_interval_s", &Rules::lookout_interval_s, 0, 10},
    {"struck_spotting_s", &Rules::struck_spotting_s, 0, 86400},
    {"flash_spotting_s", &Rules::flash_spotting_s, 0, 86400},
    {"shell_sight_m", &Rules::shell_sight_m, 0, 100000},
    {"close_spotting_m", &Rules::close_spotting_m, 0, 100000},
    {"smoke_sight_m", &Rules::smoke_sight_m, 0, 100000},
    {"smoke_interval_s", &Rules::smoke_interval_s, 0.5, 3600},
    {"capture_s", &Rules::capture_s, 0.1, 86400},
    {"capture_together_s", &Rules::capture_together_s, 0.1, 86400},
    {"capture_hit_share", &Rules::capture_hit_share, 0, 1},
    {"zone_points", &Rules::zone_points, 0, 10000, true},
    {"zone_points_interval_s", &Rules::zone_points_interval_s, 0.1, 86400},
    {"starting_points", &Rules::starting_points, 1, 1e6, true},
    {"points_to_win", &Rules::points_to_win, 1, 1e6, true},
    {"sinking_points_won", &Rules::sinking_points_won, 0, 10000, true},
    {"sinking_points_lost", &Rules::sinking_points_lost, 0, 10000, true},
    {"teleport_m", &Rules::teleport_m, 0, 200},
    {"teleport_deg", &Rules::teleport_deg, 0, 90},
});

}  // namespace

std::vector<RuleConstant> constants_in(Rules& rules) {
  std::vector<RuleConstant> all;
  all.reserve(atmosphere_constants.size() + rule_constants.size() + rules.ruleset_constants.size());
  for (const auto& constant : atmosphere_constants) all.push_back(constant.in(rules.atmosphere));
  for (const auto& constant : rule_constants) all.push_back(constant.in(rules));
  for (std::size_t i = 0; i < rules.ruleset_constants.size(); ++i) {
    const NumberKey& key = rules.ruleset->constant_keys[i];
    all.push_back({key.name, &rules.ruleset_constants[i], key.min, key.max});
  }
  return all;
}

}  // namespace broadside
