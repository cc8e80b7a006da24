#include <algorithm>
#include <array>

#include "ballistics/flight.hpp"
#include "common/text.hpp"
#include "server/battle/catalog/ranges.hpp"
#include "server/journal/format/checks.hpp"
#include "server/journal/format/malformed.hpp"

namespace broadside {
namespace {

bool is_in_reach(Vec3 point_m) {
  return is_finite(point_m) && Box{{}, {}}.padded(mesh_reach_max_m + 1).holds(point_m);
}

bool holds_all(Range range, const auto& values) {
  return std::ranges::all_of(values, [range](double value) { return range.holds(value); });
}

bool holds_if_set(Range range, std::optional<double> value) {
  return !value || range.holds(*value);
}

bool is_index(std::optional<std::uint32_t> index, const auto& list) {
  return !index || *index < list.size();
}

void check_plates(const ExactMesh& mesh, const ShipClass& ship) {
  for (std::size_t i = 0; i < mesh.size(); ++i) {
    require(mesh.triangle(i).plate < ship.plates.size(), "a triangle's plate");
  }
}

void check(const Handling& handling) {
  require(ship_speed_range_mps.holds(handling.speed_max_mps) &&
              share_range.holds(handling.astern_share) &&
              acceleration_range_mps2.holds(handling.acceleration_mps2) &&
              turning_radius_range_m.holds(handling.turning_radius_m) &&
              rudder_shift_range_s.holds(handling.rudder_shift_s) &&
              turn_speed_loss_range.holds(handling.turn_speed_loss_share) &&
              heel_range_deg.holds(handling.heel_deg),
          "a ship's handling");
}

void check(const Battery& battery, const Catalog& catalog) {
  require(!battery.shell_types.empty() &&
              std::ranges::max(battery.shell_types) < catalog.shell_types.size(),
          "a battery's shell");
  for (const std::uint32_t type : battery.shell_types) {
    const bool is_torpedo = catalog.shell_types[type].kind == ShellKind::torpedo;
    require(is_torpedo == (battery.kind == BatteryKind::tubes), "a battery's kind");
  }
  require(spread_range_deg.holds(battery.spread_deg), "a battery's spread");
  const auto& [slope, base_m, taper_m, ratios, sigma] = battery.dispersion;
  require(reload_range_s.holds(battery.reload_s) &&
              firing_distance_range_m.holds(battery.range_max_m) &&
              dispersion_slope_range.holds(slope) && dispersion_base_range_m.holds(base_m) &&
              dispersion_taper_range_m.holds(taper_m) &&
              holds_all(dispersion_ratio_range, ratios) && dispersion_sigma_range.holds(sigma),
          "a battery");
}

void check(const Turret& turret, const ShipClass& ship) {
  const TurretArc arc = turret.arc.value_or(TurretArc{});
  const auto is_near = [](Vec3 point_m) {
    return holds_all(gun_position_range_m, std::array{point_m.x, point_m.y, point_m.z});
  };
  require(turret.battery < ship.batteries.size() && is_index(turret.module, ship.compartments) &&
              is_near(turret.pivot_m) && std::ranges::all_of(turret.muzzles_m, is_near) &&
              is_within(turret.rest_rad, -20, 20) &&
              traverse_range_dps.holds(turret.traverse_dps) &&
              gun_elevation_range_deg.holds(turret.elevation_min_deg) &&
              gun_elevation_range_deg.holds(turret.elevation_max_deg) &&
              turret.elevation_min_deg < turret.elevation_max_deg &&
              is_within(arc.from_rad, -20, 1e-6) && is_within(arc.to_rad, -1e-6, 20),
          "a turret");
  check_plates(turret.armor, ship);
}

void check(const Compartment& compartment, const ShipClass& ship) {
  const Box& box = compartment.box;
  require(is_index(compartment.turret, ship.turrets) && is_in_reach(box.min_m) &&
              is_in_reach(box.max_m) && box.holds(box.min_m) &&
              is_within(compartment.volume_m3, 1e-12, 1e20) &&
              holds_if_set(hit_points_range, compartment.hit_points) &&
              holds_if_set(hit_points_range, compartment.module_hit_points),
          "a compartment");
}

void check_effects(const ShipClass& ship) {
  require(ship.consumables.size() <= consumables_max && ship.upgrades.size() <= upgrades_max,
          "the number of a ship's consumables or upgrades");
  for (const Consumable& consumable : ship.consumables) {
    check_command(AddEffect{.name = consumable.name, .modifiers = consumable.modifiers});
    require(consumable.charges <= charges_max &&
                consumable_duration_range_s.holds(consumable.duration_s) &&
                cooldown_range_s.holds(consumable.cooldown_s),
            "a consumable");
  }
  for (const Upgrade& upgrade : ship.upgrades) {
    check_command(AddEffect{.name = upgrade.name, .modifiers = upgrade.modifiers});
  }
}

void check(const ShipClass& ship, const Catalog& catalog) {
  require(holds_if_set(hit_points_range, ship.hit_points) &&
              detection_range_m.holds(ship.detection_m) &&
              detection_range_m.holds(ship.smoke_firing_detection_m) &&
              fire_duration_range_s.holds(ship.fire_duration_s) &&
              holds_if_set(displacement_range_t, ship.displacement_t) && ship.outline.size() != 1 &&
              std::ranges::all_of(ship.outline, is_in_reach),
          "a ship class");
  for (const Plate& plate : ship.plates) {
    require(thickness_range_mm.holds(plate.thickness_mm) && quality_range.holds(plate.quality) &&
                quality_range.holds(plate.detailed_quality.value_or(1)),
            "a plate");
  }
  check_plates(ship.armor, ship);
  check(ship.handling);
  check_effects(ship);
  for (const Compartment& compartment : ship.compartments) check(compartment, ship);
  for (const Battery& battery : ship.batteries) check(battery, catalog);
  for (const Turret& turret : ship.turrets) check(turret, ship);
}

void check(const ShellFigures& figures, const Ruleset& ruleset, const ShellType& type) {
  require(
      is_within(figures.drag_factor, ruleset.drag_factor_key.min, ruleset.drag_factor_key.max) &&
          drag_of(type, figures).area_per_mass_m2_per_kg <= 1.001 * area_per_mass_max_m2_per_kg,
      "a shell's drag");
  for (std::size_t i = 0; has_delay_fuze(type.kind) && i < ruleset.piercing_keys.size(); ++i) {
    const NumberKey& key = ruleset.piercing_keys[i];
    require(is_within(figures.piercing.at(i), key.min, key.max), "a shell's piercing");
  }
}

void check(const ShellType& type) {
  require(caliber_range_mm.holds(type.caliber_mm) && shell_mass_range_kg.holds(type.mass_kg) &&
              muzzle_speed_range_mps.holds(type.muzzle_speed_mps) &&
              shell_damage_range.holds(type.damage) &&
              fuze_delay_range_s.holds(type.fuze_delay_s) &&
              penetration_range_mm.holds(type.fuze_threshold_mm) &&
              penetration_range_mm.holds(type.penetration_mm) &&
              share_range.holds(type.fire_chance) && water_drag_range.holds(type.water_drag) &&
              holds_all(ricochet_range_deg, type.ricochet_deg),
          "a shell type");
  const auto& [range_m, arming_m, depth_m, detection_m] = type.torpedo;
  require(torpedo_run_range_m.holds(range_m) && torpedo_run_range_m.holds(arming_m) &&
              torpedo_depth_range_m.holds(depth_m) && detection_range_m.holds(detection_m) &&
              (type.kind != ShellKind::torpedo || type.figures.empty()),
          "a torpedo type");
  for (const Ruleset* ruleset : rulesets()) {
    const auto figures = type.figures.find(ruleset->name);
    if (figures != type.figures.end()) check(figures->second, *ruleset, type);
  }
}

void check(const Map& map) {
  require(map_size_range_m.holds(map.size_x_m) && map_size_range_m.holds(map.size_z_m),
          "a map's size");
  for (Team team = 1; team <= team_count; ++team) {
    require(std::ranges::count(map.spawns, team, &Spawn::team) > 0, "a map's list of spawns");
  }
  require(map.zones.size() <= zones_max, "a map's list of zones");
  for (const Zone& zone : map.zones) {
    require(printable(zone.name) == zone.name && is_in_world(zone.center_m) &&
                zone_radius_range_m.holds(zone.radius_m),
            "a zone");
  }
  for (const Spawn& spawn : map.spawns) {
    check_command(SpawnShip{.team = spawn.team, .pose = spawn.pose});
  }
}

Box bounds_in_reach(std::span<const Triangle> triangles) {
  Box bounds;
  for (const Triangle& triangle : triangles) {
    for (const Vec3 corner_m : triangle.corners_m) {
      require(is_in_reach(corner_m), "a triangle's corner");
      bounds.add(snap_to_grid(corner_m));
    }
  }
  return bounds;
}

}  // namespace

void check_mesh(std::span<const Triangle> triangles) {
  const Vec3 size_m = bounds_in_reach(triangles).size_m();
  require(std::max({size_m.x, size_m.y, size_m.z}) <= mesh_size_max_m + 2 * grid_m,
          "a mesh's size");
}

// An island is cut into pieces of a few hundred meters, so its cost is not bounded by its bytes.
void check_land(std::span<const std::vector<Triangle>> islands) {
  double pieces = 0;
  for (const std::vector<Triangle>& triangles : islands) {
    bounds_in_reach(triangles);
    for (const Triangle& triangle : triangles) {
      const auto [a, b, c] = triangle.corners_m;
      const double cuts = std::max({length(a - b), length(b - c), length(c - a)}) / 250;
      pieces += cuts * cuts;
    }
  }
  require(pieces <= 1'000'000, "the size of a map's land");
}

void check_catalog(const Catalog& catalog) {
  for (const ShipClass& ship : catalog.ship_classes) check(ship, catalog);
  for (const ShellType& type : catalog.shell_types) check(type);
  for (const Map& map : catalog.maps) check(map);
}

}  // namespace broadside
