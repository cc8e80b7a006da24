#include "server/content/maps/map_file.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ballistics/math.hpp"
#include "common/text.hpp"
#include "server/battle/catalog/ranges.hpp"
#include "server/content/maps/map_islands.hpp"
#include "server/content/mesh_keys.hpp"

namespace broadside {
namespace {

constexpr std::size_t spawns_max = 1000;
constexpr std::size_t zone_name_bytes_max = 64;

// This is more than half the length of any real ship.
constexpr double spawn_margin_m = 250;

void read_size(const TomlValue& value, Map& map) {
  const std::vector<TomlValue> sides = value.list(2, 2);
  map.size_x_m = sides[0].number(map_size_range_m);
  map.size_z_m = sides[1].number(map_size_range_m);
}

void require_sea_level(const TomlValue& position) {
  if (position.vec3(map_range_m).y == 0) return;
  position.refuse(position.name() + " is not at sea level; y is up, so write [x, 0, z]");
}

Spawn read_spawn(const TomlValue& entry) {
  const TomlTable table = entry.table({"team", "position_m", "yaw_deg"});
  Spawn spawn{.team = static_cast<Team>(table.at("team").whole(1, team_count)),
              .pose = read_pose(table, map_range_m)};
  require_sea_level(table.at("position_m"));
  return spawn;
}

void require_both_teams(const TomlTable& file, const Map& map) {
  for (Team team = 1; team <= team_count; ++team) {
    if (std::ranges::find(map.spawns, team, &Spawn::team) != map.spawns.end()) continue;
    file.refuse(fmt::format("team {0} has no spawn; add a [[spawn]] with team = {0}", team));
  }
}

void check_spawn(const TomlValue& entry, Vec3 at_m, const Map& map, Inspection* inspection) {
  const std::string subject = fmt::format("{} at {}", entry.name(), coordinates(at_m));
  if (!map.holds(at_m)) {
    entry.refuse(fmt::format(
        "{} is outside the border, which is at x = ±{} and z = ±{}; move it, or raise size_m",
        subject, map.size_x_m / 2, map.size_z_m / 2));
  }
  if (map.is_near_land(at_m, 0)) entry.refuse(subject + " is on land; move it, or the island");
  if (inspection != nullptr && map.is_near_land(at_m, spawn_margin_m)) {
    inspection->problems.warn(
        "spawn",
        fmt::format("{}: {} is within {} m of land, where a long ship has no room; move it",
                    entry.place(), subject, spawn_margin_m),
        at_m);
  }
}

// Tests the center and some points of the rim.
bool is_all_land(const Zone& zone, const Map& map) {
  for (int bearing_deg = 0; bearing_deg < 360; bearing_deg += 15) {
    const auto [sin, cos] = math::sin_cos(radians(bearing_deg));
    if (!map.is_near_land(zone.center_m + Vec3{sin, 0, cos} * zone.radius_m, 0)) return false;
  }
  return map.is_near_land(zone.center_m, 0);
}

// The map must have its islands and its earlier zones.
Zone read_zone(const TomlValue& entry, const Map& map) {
  const TomlTable table = entry.table({"name", "position_m", "radius_m"});
  const TomlValue name = table.at("name");
  const TomlValue position = table.at("position_m");
  Zone zone{name.text(), position.vec3(map_range_m),
            table.at("radius_m").number(zone_radius_range_m)};
  if (zone.name.empty() || zone.name.size() > zone_name_bytes_max ||
      printable(zone.name) != zone.name) {
    name.refuse(fmt::format("{} is not 1 to {} bytes of plain text; give a name such as \"A\"",
                            name.name(), zone_name_bytes_max));
  }
  if (std::ranges::count(map.zones, zone.name, &Zone::name) > 0) {
    name.refuse(fmt::format("two zones are named {}; rename one", in_quotes(zone.name)));
  }
  require_sea_level(position);
  if (!map.holds(zone.center_m)) {
    position.refuse(fmt::format(
        "zone {} is outside the border, which is at x = ±{} and z = ±{}; move it, or raise size_m",
        in_quotes(zone.name), map.size_x_m / 2, map.size_z_m / 2));
  }
  if (is_all_land(zone, map)) {
    position.refuse(
        fmt::format("zone {} is all land; move it, or raise radius_m", in_quotes(zone.name)));
  }
  return zone;
}

}  // namespace

bool is_map_file(const std::filesystem::path& file) {
  return toml_has_any(file, {"size_m", "spawn", "island"}) && !toml_has_any(file, {"mesh"});
}

Map read_map_file(const std::filesystem::path& file, const MeshLimits& limits,
                  Inspection* inspection, const std::vector<TomlOverride>& overrides) {
  const TomlTable table =
      read_toml(file, overrides, {"size_m", "spawn", "island", "zone", "extra"});
  Map map;
  read_size(table.at("size_m"), map);
  const std::vector<TomlValue> spawns = table.list("spawn", spawns_max);
  for (const TomlValue& entry : spawns) map.spawns.push_back(read_spawn(entry));
  try_or_report(inspection, "spawn", [&] { require_both_teams(table, map); });
  if (const auto extra = table.find("extra")) map.extra_json = extra->json();
  if (const auto islands = table.find("island")) {
    map.islands = read_islands(*islands, limits, inspection ? &inspection->problems : nullptr);
  }
  for (std::size_t i = 0; i < spawns.size(); ++i) {
    try_or_report(inspection, "spawn",
                  [&] { check_spawn(spawns[i], map.spawns[i].pose.position_m, map, inspection); });
  }
  for (const TomlValue& entry : table.list("zone", zones_max)) {
    try_or_report(inspection, "zone", [&] { map.zones.push_back(read_zone(entry, map)); });
  }
  return map;
}

}  // namespace broadside
