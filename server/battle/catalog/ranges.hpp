#pragma once

#include "armor_meshes/exact_mesh.hpp"
#include "ballistics/shell_type.hpp"
#include "common/range.hpp"
#include "server/battle/commands/command_bounds.hpp"

// The ranges of content values, for content files and for stored content alike. They are far wider
// than any ship needs, and narrow enough that no formula overflows or divides by zero. Never narrow
// one, because content that was stored with the old range must still open.
namespace broadside {

inline constexpr Range share_range{0, 1};

// Ships.
inline constexpr Range hit_points_range{0.001, 1e12};
inline constexpr Range ship_frame_range_m{-mesh_reach_max_m, mesh_reach_max_m};
inline constexpr Range thickness_range_mm{0.001, 1e6};
inline constexpr Range quality_range{0.01, 100};
inline constexpr Range fire_duration_range_s{0, 86'400};
inline constexpr Range displacement_range_t{0.001, 1e9};
inline constexpr Range detection_range_m{0, position_max_m};

// Handling.
inline constexpr Range ship_speed_range_mps{0, ship_speed_max_mps};
inline constexpr Range acceleration_range_mps2{0.001, 1000};
inline constexpr Range turning_radius_range_m{1, position_max_m};
inline constexpr Range rudder_shift_range_s{0.001, 3600};
inline constexpr Range turn_speed_loss_range{0, 0.9};
inline constexpr Range heel_range_deg{-45, 45};

// Batteries and turrets.
inline constexpr Range reload_range_s{0, 86'400};
inline constexpr Range firing_distance_range_m{1, position_max_m};
inline constexpr Range dispersion_slope_range{0, 1};
inline constexpr Range dispersion_base_range_m{0, 10'000};
inline constexpr Range dispersion_taper_range_m{0, position_max_m};
inline constexpr Range dispersion_ratio_range{0, 10};
inline constexpr Range dispersion_sigma_range{0.1, 100};
inline constexpr Range gun_position_range_m{-mesh_size_max_m, mesh_size_max_m};
inline constexpr Range traverse_range_dps{0.01, 360};
inline constexpr Range gun_elevation_range_deg{-90, 90};
inline constexpr Range spread_range_deg{0, 45};

// Consumables and upgrades.
inline constexpr std::size_t consumables_max = 16;
inline constexpr std::size_t upgrades_max = 32;
inline constexpr std::uint32_t charges_max = 10'000;
inline constexpr Range consumable_duration_range_s{0.001, 86'400};
inline constexpr Range cooldown_range_s{0, 86'400};

// Torpedoes.
inline constexpr Range torpedo_run_range_m{0, 100'000};  // For its range and its arming distance.
inline constexpr Range torpedo_depth_range_m{0, 1000};

// Shells.
inline constexpr Range caliber_range_mm{1, 10'000};
inline constexpr Range shell_mass_range_kg{0.001, 1e6};
inline constexpr Range muzzle_speed_range_mps{1, shell_speed_max_mps};
inline constexpr Range shell_damage_range{0, hit_points_range.max};
inline constexpr Range fuze_delay_range_s{0, 1000};
inline constexpr Range penetration_range_mm{0, thickness_range_mm.max};  // A fuze's threshold too.
inline constexpr Range ricochet_range_deg{0, 90};
inline constexpr Range water_drag_range{0, 1000};

// Maps.
inline constexpr Range map_range_m{-200'000, 200'000};
inline constexpr Range map_size_range_m{100, 2 * map_range_m.max};
inline constexpr Range zone_radius_range_m{1, map_range_m.max};
inline constexpr std::size_t zones_max = 64;

}  // namespace broadside
