#include "server/content/ships/ship_turrets.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "ballistics/math.hpp"
#include "server/battle/catalog/ranges.hpp"

namespace broadside {
namespace {

// The count is limited because each pattern is matched against every object.
constexpr std::size_t object_patterns_max = 64;

// Muzzles that are given to the millimeter miss a bearing such as 30° by less than this.
constexpr double bearing_tolerance_deg = 0.1;

double rest_bearing_rad(const Turret& turret) {
  Vec3 sum_m;
  for (const Vec3 muzzle_m : turret.muzzles_m) sum_m = sum_m + (muzzle_m - turret.pivot_m);
  return level_length(sum_m) < grid_m ? 0 : math::atan2(sum_m.x, sum_m.z);
}

TurretArc read_arc(const TomlValue& value, double rest_rad) {
  const std::vector<TomlValue> ends = value.list(2, 2);
  const double from_deg = ends[0].number({-360, 360});
  const double width_deg = ends[1].number({-720, 720}) - from_deg;
  if (width_deg < 0 || width_deg > 360) {
    value.refuse(value.name() +
                 " must rise by 0 to 360 degrees; write [-150, 150] for an arc round the bow, and "
                 "[30, 330] for one round the stern");
  }
  double past_deg = degrees(rest_rad) - from_deg;
  past_deg -= 360 * std::floor((past_deg + bearing_tolerance_deg) / 360);
  if (past_deg > width_deg + bearing_tolerance_deg) {
    value.refuse(fmt::format(
        "{} leaves out {:.1f}°, where the guns point at rest (0 is ahead, and 90 to port); widen "
        "it, or move the muzzles",
        value.name(), degrees(rest_rad)));
  }
  past_deg = std::clamp(past_deg, 0.0, width_deg);
  return {radians(0 - past_deg), radians(width_deg - past_deg)};
}

void read_elevation_limits(const TomlValue& value, Turret& turret) {
  const std::vector<TomlValue> limits = value.list(2, 2);
  turret.elevation_min_deg = limits[0].number(gun_elevation_range_deg);
  turret.elevation_max_deg = limits[1].number(gun_elevation_range_deg);
  if (turret.elevation_min_deg >= turret.elevation_max_deg) {
    value.refuse(value.name() + " must rise; put the lowest elevation first, as in [-5, 45]");
  }
}

Turret read_turret(const TomlValue& entry, const TomlTable& table, const Names& batteries) {
  if (entry.key() == "hull" || entry.key().empty()) {
    entry.refuse(entry.name() + " has a name that is reserved for the hull; rename it");
  }
  if (batteries.empty()) {
    entry.refuse("a turret belongs to a battery, and there is none; add [batteries.main]");
  }
  Turret turret;
  turret.name = entry.key();
  turret.battery = static_cast<std::uint32_t>(table.at("battery").choice(batteries));
  turret.pivot_m = table.at("pivot_m").vec3(gun_position_range_m);
  for (const TomlValue& muzzle : table.at("muzzles_m").list(1, guns_max)) {
    turret.muzzles_m.push_back(muzzle.vec3(gun_position_range_m));
  }
  turret.rest_rad = rest_bearing_rad(turret);
  table.read("traverse_dps", traverse_range_dps, turret.traverse_dps);
  if (const auto arc = table.find("arc_deg")) turret.arc = read_arc(*arc, turret.rest_rad);
  if (const auto limits = table.find("elevation_deg")) read_elevation_limits(*limits, turret);
  return turret;
}

}  // namespace

std::vector<TurretObjects> read_turrets(const TomlTable& file, ShipClass& ship) {
  Names batteries;
  for (const Battery& battery : ship.batteries) batteries.push_back(battery.name);

  std::vector<TurretObjects> objects;
  std::size_t guns = 0;
  for (const TomlValue& entry : file.entries("turrets")) {
    const TomlTable table = entry.table(
        {"battery", "pivot_m", "muzzles_m", "traverse_dps", "arc_deg", "elevation_deg", "objects"});
    guns += ship.turrets.emplace_back(read_turret(entry, table, batteries)).muzzles_m.size();
    if (ship.turrets.size() > turrets_max || guns > guns_max) {
      entry.refuse(
          fmt::format("a ship may have {} turrets and {} guns, and {} exceeds that; "
                      "leave out the smallest",
                      turrets_max, guns_max, entry.name()));
    }
    objects.push_back({entry, table.list("objects", object_patterns_max)});
  }
  return objects;
}

}  // namespace broadside
