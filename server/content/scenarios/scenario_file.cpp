#include "server/content/scenarios/scenario_file.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "ballistics/math.hpp"
#include "broadside/input_error.hpp"
#include "server/battle/commands/command_bounds.hpp"
#include "server/content/mesh_keys.hpp"
#include "server/content/rules_table.hpp"

namespace broadside {
namespace {

constexpr Range position_range_m{-position_max_m, position_max_m};

// Every tick up to the last shot is simulated, and a day of ticks takes seconds.
constexpr double shot_time_max_s = 86'400;

// The length of a vector that was aimed at exactly the limit can round to a little more.
constexpr double speed_rounding_share = 1e-9;

BattleSettings read_settings(const TomlTable& table) {
  BattleSettings settings{.rules = read_rules(table)};
  table.read("tick_hz", {tick_hz_min, tick_hz_max}, settings.tick_hz);
  table.read("time_scale", {time_scale_min, time_scale_max}, settings.time_scale);
  if (const auto seed = table.find("seed")) {
    settings.seed = seed->whole(0, std::numeric_limits<std::int64_t>::max());
  }
  return settings;
}

Vec3 read_velocity_mps(const TomlValue& value, double speed_max_mps) {
  const Vec3 velocity_mps = value.vec3({-speed_max_mps, speed_max_mps});
  if (length(velocity_mps) > speed_max_mps * (1 + speed_rounding_share)) {
    value.refuse(fmt::format("{} makes a speed of {:.10g} m/s, and the limit is {}; make it slower",
                             value.name(), length(velocity_mps), speed_max_mps));
  }
  return velocity_mps;
}

SpawnShip read_ship(const TomlValue& value, Library& library) {
  const TomlTable table =
      value.table({"class", "position_m", "yaw_deg", "velocity_mps", "yaw_rate_dps"});
  SpawnShip ship{.ship_class = library.add_ship(table.at("class")),
                 .pose = read_pose(table, position_range_m)};

  Drift& drift = ship.drift.emplace();
  if (const auto velocity = table.find("velocity_mps")) {
    drift.velocity_mps = read_velocity_mps(*velocity, ship_speed_max_mps);
  }
  if (const auto rate = table.find("yaw_rate_dps")) {
    drift.yaw_rate_rad_per_s = radians(rate->number({-yaw_rate_max_dps, yaw_rate_max_dps}));
  }
  return ship;
}

ShipId read_owner(const TomlValue& value, std::size_t ships) {
  const auto owner = static_cast<ShipId>(value.whole(0, std::numeric_limits<ShipId>::max()));
  if (owner > ships) {
    value.refuse(fmt::format("there is no ship {}; ids count from 1, and the file has {} [[ship]]",
                             owner, ships));
  }
  return owner;
}

std::uint32_t read_shell(const TomlValue& value, const Rules& rules, Library& library) {
  const std::uint32_t shell_type = library.add_shell(value);
  try {
    library.require_figures(shell_type, *rules.ruleset);
  } catch (const InputError& error) {
    value.refuse(error.what());
  }
  return shell_type;
}

Shot read_shot(const TomlValue& value, const Scenario& scenario, Library& library) {
  const TomlTable table =
      value.table({"shell", "from_m", "velocity_mps", "at_s", "owner", "expect"});
  LaunchShell launch;
  launch.shell_type = read_shell(table.at("shell"), scenario.settings.rules, library);
  launch.from_m = table.at("from_m").vec3(position_range_m);
  launch.velocity_mps = read_velocity_mps(table.at("velocity_mps"), shell_speed_max_mps);
  table.read("at_s", {0, shot_time_max_s}, launch.at_s);
  if (const auto owner = table.find("owner"))
    launch.owner_id = read_owner(*owner, scenario.ships.size());
  Shot shot{launch, value.place()};
  if (const auto expect = table.find("expect")) shot.expectation = read_expectation(*expect);
  return shot;
}

// The caller's content directory overrides the file's, so that a suite can run against other
// content.
Library open_library(const TomlTable& table, ContentSource source) {
  const auto dir = table.find("content_dir");
  if (!dir || source.content_dir) return Library(source);
  source.content_dir = dir->path();
  try {
    return Library(source);
  } catch (const InputError& error) {
    dir->refuse(error.what());
  }
}

}  // namespace

Scenario read_scenario_file(const std::filesystem::path& file, const ContentSource& source) {
  const TomlTable table = read_toml(file, {"rules", "constants", "tick_hz", "time_scale", "seed",
                                           "content_dir", "map", "duration_s", "ship", "shot"});
  Library library = open_library(table, source);
  Scenario scenario{.settings = read_settings(table)};
  override_constants(source.overrides, scenario.settings.rules);
  table.read("duration_s", {0, shot_time_max_s}, scenario.duration_s);
  if (const auto map = table.find("map")) scenario.settings.map = library.add_map(*map);
  for (const TomlValue& ship : table.list("ship"))
    scenario.ships.push_back(read_ship(ship, library));
  for (const TomlValue& shot : table.list("shot"))
    scenario.shots.push_back(read_shot(shot, scenario, library));
  if (scenario.ships.empty() && scenario.shots.empty()) {
    table.refuse("the scenario is empty; add a [[ship]] and a [[shot]]");
  }
  std::ranges::stable_sort(scenario.shots, {}, [](const Shot& shot) { return shot.launch.at_s; });
  library.require_overrides_used();
  scenario.catalog = std::make_shared<const Catalog>(library.catalog());
  return scenario;
}

}  // namespace broadside
