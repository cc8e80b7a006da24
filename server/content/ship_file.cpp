#include "server/content/ship_file.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "armor_meshes/import/text.hpp"
#include "ballistics/math.hpp"
#include "server/battle/commands.hpp"
#include "server/content/ranges.hpp"
#include "server/content/ship_structure.hpp"

namespace broadside {
namespace {

// One order fires every gun of a battery, so this bounds the work that an order can make.
constexpr std::size_t muzzles_max = 256;
constexpr std::size_t battery_shells_max = 64;

constexpr Range gun_range_m{-mesh_size_max_m, mesh_size_max_m};

Handling read_handling(const TomlValue& value) {
  const TomlTable table = value.table(
      {"speed_max_mps", "astern_share", "acceleration_mps2", "turning_radius_m", "rudder_shift_s"});
  Handling handling;
  handling.speed_max_mps = table.at("speed_max_mps").number({0, ship_speed_max_mps});
  table.read("astern_share", {0, 1}, handling.astern_share);
  table.read("acceleration_mps2", {0.001, 1000}, handling.acceleration_mps2);
  // Any tighter, and the ship would turn faster than a match allows.
  const double radius_min_m = std::ceil(handling.speed_max_mps / radians(yaw_rate_max_dps));
  table.read("turning_radius_m", {std::max(radius_min_m, 1.0), position_max_m},
             handling.turning_radius_m);
  table.read("rudder_shift_s", {0.001, 3600}, handling.rudder_shift_s);
  return handling;
}

Dispersion read_dispersion(const TomlValue& value) {
  const TomlTable table = value.table({"slope", "base_m", "taper_m", "vertical_ratio", "sigma"});
  Dispersion dispersion;
  table.read("slope", {0, 1}, dispersion.slope);
  table.read("base_m", {0, 10'000}, dispersion.base_m);
  table.read("taper_m", {0, position_max_m}, dispersion.taper_m);
  table.read("sigma", {0.1, 100}, dispersion.sigma);
  if (const auto ratios = table.find("vertical_ratio")) {
    std::ranges::transform(ratios->list(3, 3), dispersion.vertical_ratio.begin(),
                           [](const TomlValue& ratio) {
                             return ratio.number({0, 10});
                           });
  }
  return dispersion;
}

void add_muzzles(const TomlValue& muzzles, Battery& battery) {
  for (const TomlValue& muzzle : muzzles.list(1, muzzles_max)) {
    battery.muzzles_m.push_back(muzzle.vec3(gun_range_m));
  }
  if (battery.muzzles_m.size() > muzzles_max) {
    muzzles.refuse(fmt::format("battery {} has more than {} guns; split it",
                               in_quotes(battery.name), muzzles_max));
  }
}

Battery read_battery(const TomlValue& entry, const ShellFinder& find_shell) {
  const TomlTable table =
      entry.table({"shells", "reload_s", "range_max_m", "muzzles_m", "dispersion"});
  Battery battery{std::string(entry.key())};
  for (const TomlValue& shell : table.at("shells").list(1, battery_shells_max)) {
    battery.shell_types.push_back(find_shell(shell));
  }
  if (const auto muzzles = table.find("muzzles_m")) add_muzzles(*muzzles, battery);
  battery.reload_s = table.at("reload_s").number({0, 86'400});
  battery.range_max_m = table.at("range_max_m").number({1, position_max_m});
  if (const auto dispersion = table.find("dispersion")) {
    battery.dispersion = read_dispersion(*dispersion);
  }
  return battery;
}

Turret read_turret(const TomlValue& entry, std::vector<Battery>& batteries) {
  const TomlTable table = entry.table({"battery", "pivot_m", "muzzles_m"});
  if (batteries.empty())
    entry.refuse("a turret belongs to a battery, and there is none; add [batteries.main]");
  Names names;
  for (const Battery& battery : batteries) names.push_back(battery.name);
  Turret turret{.name = std::string(entry.key()),
                .pivot_m = table.at("pivot_m").vec3(gun_range_m),
                .battery = static_cast<std::uint32_t>(table.at("battery").choice(names))};
  Battery& battery = batteries[turret.battery];
  turret.first_gun = static_cast<std::uint32_t>(battery.muzzles_m.size());
  add_muzzles(table.at("muzzles_m"), battery);
  turret.guns = static_cast<std::uint32_t>(battery.muzzles_m.size()) - turret.first_gun;
  return turret;
}

void read_guns(const TomlTable& file, const ShellFinder& find_shell, ShipClass& ship) {
  const auto entries = [&](std::string_view key) {
    const std::optional<TomlValue> table = file.find(key);
    return table ? table->entries() : std::vector<TomlValue>();
  };
  const std::vector<TomlValue> batteries = entries("batteries");
  for (const TomlValue& entry : batteries)
    ship.batteries.push_back(read_battery(entry, find_shell));
  for (const TomlValue& entry : entries("turrets"))
    ship.turrets.push_back(read_turret(entry, ship.batteries));
  for (std::size_t i = 0; i < batteries.size(); ++i) {
    if (!ship.batteries[i].muzzles_m.empty()) continue;
    batteries[i].refuse(batteries[i].name() +
                        " has no guns; give it muzzles_m, or name it in a turret");
  }
}

// A turret's module is the compartment of its name.
void find_turret_modules(ShipClass& ship) {
  for (Turret& turret : ship.turrets) {
    const auto found = std::ranges::find(ship.compartments, turret.name, &Compartment::name);
    if (found != ship.compartments.end())
      turret.module = static_cast<std::uint32_t>(found - ship.compartments.begin());
  }
}

}  // namespace

ShipClass read_ship_file(const std::filesystem::path& file, const MeshLimits& limits,
                         const ShellFinder& find_shell, Inspection* inspection) {
  const TomlTable table =
      read_toml(file, {"mesh", "scale", "up", "bow", "offset_m", "exclude", "hit_points", "plates",
                       "compartments", "handling", "batteries", "turrets", "fire_duration_s",
                       "displacement_t", "extra"});
  ShipClass ship;
  table.read("hit_points", hit_points_range, ship.hit_points);
  if (const auto handling = table.find("handling")) ship.handling = read_handling(*handling);
  table.read("fire_duration_s", {0, 86'400}, ship.fire_duration_s);
  table.read("displacement_t", {0.001, 1e9}, ship.displacement_t);
  read_guns(table, find_shell, ship);
  if (const auto extra = table.find("extra")) ship.extra_json = extra->json();
  // Last, so that a typing error is reported at once.
  read_ship_structure(table, limits, ship, inspection);
  find_turret_modules(ship);
  return ship;
}

}  // namespace broadside
