#include "server/content/ships/ship_file.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "ballistics/math.hpp"
#include "server/battle/catalog/ranges.hpp"
#include "server/battle/commands/command_bounds.hpp"
#include "server/content/library.hpp"
#include "server/content/ships/ship_effects.hpp"
#include "server/content/ships/ship_structure.hpp"
#include "server/content/ships/ship_units.hpp"

namespace broadside {
namespace {

constexpr std::size_t battery_shells_max = 64;
constexpr double default_spread_deg = 1;

// The distance to the horizon grows as the root of the height. The factor puts a ship as tall as
// the bundled ones among their ranges.
double default_detection_m(const ShipClass& ship) {
  constexpr double at_one_meter_m = 2000;
  return std::round(at_one_meter_m *
                    std::sqrt(std::clamp(armor_bounds(ship).max_m.y, 1.0, 1000.0)));
}

Handling read_handling(const TomlValue& value) {
  const TomlTable table =
      value.table({"speed_max_mps", "astern_share", "acceleration_mps2", "turning_radius_m",
                   "rudder_shift_s", "turn_speed_loss_share", "heel_deg"});
  Handling handling;
  handling.speed_max_mps = table.at("speed_max_mps").number(ship_speed_range_mps);
  table.read("astern_share", share_range, handling.astern_share);
  table.read("acceleration_mps2", acceleration_range_mps2, handling.acceleration_mps2);
  // With a smaller radius the ship would exceed the limit on yaw rate.
  const double radius_min_m = std::ceil(handling.speed_max_mps / radians(yaw_rate_max_dps));
  table.read("turning_radius_m",
             {std::max(radius_min_m, turning_radius_range_m.min), turning_radius_range_m.max},
             handling.turning_radius_m);
  table.read("rudder_shift_s", rudder_shift_range_s, handling.rudder_shift_s);
  table.read("turn_speed_loss_share", turn_speed_loss_range, handling.turn_speed_loss_share);
  table.read("heel_deg", heel_range_deg, handling.heel_deg);
  return handling;
}

Dispersion read_dispersion(const TomlValue& value) {
  const TomlTable table = value.table({"slope", "base_m", "taper_m", "vertical_ratio", "sigma"});
  Dispersion dispersion;
  table.read("slope", dispersion_slope_range, dispersion.slope);
  table.read("base_m", dispersion_base_range_m, dispersion.base_m);
  table.read("taper_m", dispersion_taper_range_m, dispersion.taper_m);
  table.read("sigma", dispersion_sigma_range, dispersion.sigma);
  if (const auto ratios = table.find("vertical_ratio")) {
    std::ranges::transform(
        ratios->list(3, 3), dispersion.vertical_ratio.begin(),
        [](const TomlValue& ratio) { return ratio.number(dispersion_ratio_range); });
  }
  return dispersion;
}

void read_tubes(const TomlTable& table, const TorpedoFigures& torpedo, Battery& battery) {
  if (battery.kind == BatteryKind::secondary) {
    table.at("secondary")
        .refuse("only guns fire by themselves, and this battery has torpedoes; remove secondary");
  }
  if (const auto dispersion = table.find("dispersion")) {
    dispersion->refuse("torpedoes run true, and have no dispersion; remove it, and set spread_deg");
  }
  battery.kind = BatteryKind::tubes;
  battery.range_max_m = std::max(torpedo.range_m, firing_distance_range_m.min);
  table.read("range_max_m", firing_distance_range_m, battery.range_max_m);
  battery.spread_deg = default_spread_deg;
  table.read("spread_deg", spread_range_deg, battery.spread_deg);
}

Battery read_battery(const TomlValue& entry, Library& library) {
  const TomlTable table =
      entry.table({"shells", "reload_s", "range_max_m", "dispersion", "secondary", "spread_deg"});
  Battery battery{std::string(entry.key())};
  std::optional<TorpedoFigures> torpedo;  // Those of its first shell, if that is a torpedo.
  for (const TomlValue& shell : table.at("shells").list(1, battery_shells_max)) {
    const std::uint32_t index = library.add_shell(shell);
    const ShellType& type = library.catalog().shell_types[index];
    const bool is_torpedo = type.kind == ShellKind::torpedo;
    if (battery.shell_types.empty() && is_torpedo) torpedo = type.torpedo;
    if (is_torpedo != torpedo.has_value()) {
      shell.refuse(
          "a battery fires either shells or torpedoes; give the tubes a battery of their own");
    }
    battery.shell_types.push_back(index);
  }
  battery.reload_s = table.at("reload_s").number(reload_range_s);
  if (const auto secondary = table.find("secondary"); secondary && secondary->boolean()) {
    battery.kind = BatteryKind::secondary;
  }
  if (torpedo) {
    read_tubes(table, *torpedo, battery);
    return battery;
  }
  if (const auto spread = table.find("spread_deg")) {
    spread->refuse(
        "spread_deg is for torpedoes, and this battery has guns; remove it, and set dispersion");
  }
  battery.range_max_m = table.at("range_max_m").number(firing_distance_range_m);
  if (const auto dispersion = table.find("dispersion")) {
    battery.dispersion = read_dispersion(*dispersion);
  }
  return battery;
}

}  // namespace

TomlTable read_ship_table(const std::filesystem::path& file, const Library& library) {
  return read_toml(file, library.overrides_for(file),
                   {"mesh",
                    "scale",
                    "up",
                    "bow",
                    "offset_m",
                    "exclude",
                    "thickness_attribute",
                    "thickness_ids",
                    "hit_points",
                    "plates",
                    "compartments",
                    "handling",
                    "batteries",
                    "turrets",
                    "fire_duration_s",
                    "displacement_t",
                    "detection_m",
                    "smoke_firing_detection_m",
                    "consumables",
                    "upgrades",
                    "extra"});
}

ShipClass read_ship_file(const std::filesystem::path& file, const MeshLimits& limits,
                         Library& library, Inspection* inspection) {
  const TomlTable table = read_ship_table(file, library);
  ShipClass ship;
  table.read("hit_points", hit_points_range, ship.hit_points);
  if (const auto handling = table.find("handling")) ship.handling = read_handling(*handling);
  table.read("fire_duration_s", fire_duration_range_s, ship.fire_duration_s);
  table.read("displacement_t", displacement_range_t, ship.displacement_t);
  table.read("detection_m", detection_range_m, ship.detection_m);
  for (const TomlValue& entry : table.entries("batteries")) {
    ship.batteries.push_back(read_battery(entry, library));
  }
  read_consumables_and_upgrades(table, ship);
  std::optional<double> in_smoke_m;
  table.read("smoke_firing_detection_m", detection_range_m, in_smoke_m);
  if (const auto extra = table.find("extra")) ship.extra_json = extra->json();
  // The mesh is slow to load, so it comes last and a typing error is reported at once.
  read_ship_structure(table, limits, ship, inspection);
  refuse_wrong_units(table, ship);
  if (!table.find("detection_m")) ship.detection_m = default_detection_m(ship);
  ship.smoke_firing_detection_m = in_smoke_m.value_or(ship.detection_m / 2);
  // This is built on first use, which would otherwise be during a tick.
  if (!is_for_report(inspection)) ship.openings(std::nullopt);
  return ship;
}

}  // namespace broadside
