#include <algorithm>
#include <cmath>

#include "ballistics/flight.hpp"
#include "server/battle/commands/command_bounds.hpp"
#include "server/journal/format/checks.hpp"
#include "server/journal/format/malformed.hpp"

// Each range holds all that a content file can give.
namespace broadside {
namespace {

constexpr double hit_points_max = 1e12;

bool is_in_reach(Vec3 point_m, double reach_m = mesh_reach_max_m) {
  return Box{{}, {}}.padded(reach_m + 1).holds(point_m);
}

bool is_health(std::optional<double> hit_points) {
  return is_within(hit_points.value_or(1), 1e-9, hit_points_max);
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
  require(is_within(handling.speed_max_mps, 0, ship_speed_max_mps) &&
              is_within(handling.astern_share, 0, 1) &&
              is_within(handling.acceleration_mps2, 0.001, 1000) &&
              is_within(handling.turning_radius_m, 1, position_max_m) &&
              is_within(handling.rudder_shift_s, 0.001, 3600) &&
              is_within(handling.turn_speed_loss_share, 0, 0.9) &&
              is_within(handling.heel_deg, -45, 45),
          "a ship's handling");
}

void check(const Battery& battery, const Catalog& catalog) {
  require(!battery.shell_types.empty() &&
              std::ranges::max(battery.shell_types) < catalog.shell_types.size(),
          "a battery's shell");
  const auto& [slope, base_m, taper_m, ratios, sigma] = battery.dispersion;
  require(is_within(battery.reload_s, 0, 86'400) &&
              is_within(battery.range_max_m, 1, position_max_m) && is_within(slope, 0, 1) &&
              is_within(base_m, 0, 10'000) && is_within(taper_m, 0, position_max_m) &&
              std::ranges::min(ratios) >= 0 && std::ranges::max(ratios) <= 10 &&
              is_within(sigma, 0.1, 100),
          "a battery");
}

void check(const Turret& turret, const ShipClass& ship) {
  const TurretArc arc = turret.arc.value_or(TurretArc{});
  const auto is_near = [](Vec3 point_m) { return is_in_reach(point_m, 2 * mesh_reach_max_m); };
  require(turret.battery < ship.batteries.size() && is_index(turret.module, ship.compartments) &&
              is_near(turret.pivot_m) && std::ranges::all_of(turret.muzzles_m, is_near) &&
              is_within(turret.rest_rad, -20, 20) && is_within(turret.traverse_dps, 0.01, 360) &&
              is_within(arc.from_rad, -20, 1e-6) && is_within(arc.to_rad, -1e-6, 20),
          "a turret");
  check_plates(turret.armor, ship);
}

void check(const Compartment& compartment, const ShipClass& ship) {
  const Box& box = compartment.box;
  require(is_index(compartment.turret, ship.turrets) && is_in_reach(box.min_m) &&
              is_in_reach(box.max_m) && box.holds(box.min_m) &&
              is_within(compartment.volume_m3, 1e-12, 1e20) && is_health(compartment.hit_points) &&
              is_health(compartment.module_hit_points),
          "a compartment");
}

void check(const ShipClass& ship, const Catalog& catalog) {
  require(is_health(ship.hit_points) && is_within(ship.detection_m, 0, position_max_m) &&
              is_within(ship.fire_duration_s, 0, 86'400) &&
              is_within(ship.displacement_t.value_or(1), 0.001, 1e9) && ship.outline.size() != 1 &&
              std::ranges::all_of(ship.outline, [](Vec3 point_m) { return is_in_reach(point_m); }),
          "a ship class");
  for (const Plate& plate : ship.plates) {
    require(is_within(plate.thickness_mm, 0, 1e7) && is_within(plate.quality, 0.01, 100),
            "a plate");
  }
  check_plates(ship.armor, ship);
  check(ship.handling);
  for (const Compartment& compartment : ship.compartments) check(compartment, ship);
  for (const Battery& battery : ship.batteries) check(battery, catalog);
  for (const Turret& turret : ship.turrets) check(turret, ship);
}

void check(const ShellFigures& figures, const Ruleset& ruleset, const ShellType& type) {
  require(
      is_within(figures.drag_factor, ruleset.drag_factor_key.min, ruleset.drag_factor_key.max) &&
          drag_of(type, figures).area_per_mass_m2_per_kg <= 1.001 * area_per_mass_max_m2_per_kg,
      "a shell's drag");
  for (std::size_t i = 0; type.kind == ShellKind::ap && i < ruleset.piercing_keys.size(); ++i) {
    const NumberKey& key = ruleset.piercing_keys[i];
    require(is_within(figures.piercing.at(i), key.min, key.max), "a shell's piercing");
  }
}

void check(const ShellType& type) {
  require(is_within(type.caliber_mm, 1, 10'000) && is_within(type.mass_kg, 0.001, 1e6) &&
              is_within(type.muzzle_speed_mps, 1, shell_speed_max_mps) &&
              is_within(type.damage, 0, hit_points_max) && is_within(type.fuze_delay_s, 0, 1000) &&
              is_within(type.fuze_threshold_mm, 0, 1e6) && is_within(type.penetration_mm, 0, 1e6) &&
              is_within(type.fire_chance, 0, 1) && is_within(type.water_drag, 0, 1000) &&
              is_within(type.ricochet_deg[0], 0, 90) && is_within(type.ricochet_deg[1], 0, 90),
          "a shell type");
  for (const Ruleset* ruleset : rulesets()) {
    const auto figures = type.figures.find(ruleset->name);
    if (figures != type.figures.end()) check(figures->second, *ruleset, type);
  }
}

void check(const Map& map) {
  require(is_within(map.size_x_m, 1, 2 * position_max_m) &&
              is_within(map.size_z_m, 1, 2 * position_max_m),
          "a map's size");
  for (Team team = 1; team <= team_count; ++team) {
    require(std::ranges::count(map.spawns, team, &Spawn::team) > 0, "a map's list of spawns");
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
