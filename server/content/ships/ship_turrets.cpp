#include "server/content/ships/ship_turrets.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/core.h>

#include "ballistics/math.hpp"
#include "common/text.hpp"
#include "server/battle/catalog/ranges.hpp"
#include "server/content/mesh_keys.hpp"
#include "server/content/ships/rig_settings.hpp"
#include "server/content/suggest.hpp"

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

std::optional<TurretArc> read_arc(const RigSettings& settings, double rest_rad) {
  const auto ends_deg = settings.pair("arc_deg", {-360, 360}, {-720, 720});
  if (!ends_deg) return std::nullopt;
  const auto [from_deg, to_deg] = *ends_deg;
  const double width_deg = to_deg - from_deg;
  if (width_deg < 0 || width_deg > 360) {
    settings.refuse("arc_deg",
                    "must rise by 0 to 360 degrees; write [-150, 150] for an arc round the bow, "
                    "and [30, 330] for one round the stern");
  }
  double past_deg = degrees(rest_rad) - from_deg;
  past_deg -= 360 * std::floor((past_deg + bearing_tolerance_deg) / 360);
  if (past_deg > width_deg + bearing_tolerance_deg) {
    settings.refuse("arc_deg",
                    fmt::format("leaves out {:.1f}°, where the guns point at rest (0 is ahead, and "
                                "90 to port); widen it, or move the muzzles",
                                degrees(rest_rad)));
  }
  past_deg = std::clamp(past_deg, 0.0, width_deg);
  return TurretArc{radians(0 - past_deg), radians(width_deg - past_deg)};
}

// Applies the settings to a turret that has the mesh's pivot and muzzles, if there are any.
void apply_settings(const RigSettings& settings, Turret& turret) {
  if (const auto pivot = settings.in_file("pivot_m"))
    turret.pivot_m = pivot->vec3(gun_position_range_m);
  if (const auto muzzles = settings.in_file("muzzles_m")) {
    turret.muzzles_m.clear();
    for (const TomlValue& muzzle : muzzles->list(1, guns_max)) {
      turret.muzzles_m.push_back(muzzle.vec3(gun_position_range_m));
    }
  }
  turret.rest_rad = rest_bearing_rad(turret);
  turret.traverse_dps =
      settings.number("traverse_dps", traverse_range_dps).value_or(turret.traverse_dps);
  turret.arc = read_arc(settings, turret.rest_rad);
  const auto limits_deg =
      settings.pair("elevation_deg", gun_elevation_range_deg, gun_elevation_range_deg);
  if (!limits_deg) return;
  turret.elevation_min_deg = limits_deg->front();
  turret.elevation_max_deg = limits_deg->back();
  if (turret.elevation_min_deg >= turret.elevation_max_deg) {
    settings.refuse("elevation_deg", "must rise; put the lowest elevation first, as in [-5, 45]");
  }
}

TomlTable open_turret(const TomlValue& entry) {
  return entry.table(
      {"battery", "pivot_m", "muzzles_m", "traverse_dps", "arc_deg", "elevation_deg", "objects"});
}

// Such an entry takes nothing from the mesh's rig.
bool is_complete(const TomlTable& entry) {
  return entry.find("battery") && entry.find("pivot_m") && entry.find("muzzles_m");
}

bool is_within_reach(Vec3 point_m) {
  const Range range = gun_position_range_m;
  return range.holds(point_m.x) && range.holds(point_m.y) && range.holds(point_m.z);
}

class TurretReader {
 public:
  TurretReader(const TomlTable& file, const TriangleMesh& mesh, ShipClass& ship,
               Inspection* inspection)
      : file_(file), mesh_(mesh), ship_(ship), inspection_(inspection) {
    for (const Battery& battery : ship.batteries) batteries_.push_back(battery.name);
    for (const TomlValue& entry : file.entries("turrets")) {
      const TomlTable table = open_turret(entry);
      if (entry.key() == "hull" || entry.key().empty()) {
        entry.refuse(entry.name() + " has a name that is reserved for the hull; rename it");
      }
      if (batteries_.empty()) {
        entry.refuse("a turret belongs to a battery, and there is none; add [batteries.main]");
      }
      entries_.emplace(composed(entry.key()), entry);
      if (is_complete(table)) batteries_from_file_.insert(table.at("battery").choice(batteries_));
    }
  }

  std::vector<TurretObjects> read() && {
    for (std::uint32_t index = 0; index < mesh_.turrets.size(); ++index) read_from_mesh(index);
    for (const TomlValue& entry : file_.entries("turrets")) {
      if (entries_.contains(composed(entry.key()))) read_from_file(entry);
    }
    for (const std::string& name : mesh_.stray_muzzles) {
      if (batteries_from_file_.size() == batteries_.size()) break;
      warn(fmt::format("the muzzle {} belongs to no turret; make it a child of one",
                       in_quotes(name)));
    }
    return std::move(objects_);
  }

 private:
  void warn(std::string_view message) const {
    if (inspection_ == nullptr) return;
    inspection_->warn_of_file("rig", fmt::format("{}: {}", file_.at("mesh").place(), message));
  }

  bool is_excluded(const MeshTurret& marked) const {
    return std::ranges::any_of(file_.list("exclude"), [&](const TomlValue& pattern) {
      return matches_pattern(composed(pattern.text()), marked.object);
    });
  }

  std::optional<std::uint32_t> find_battery(const MeshTurret& marked) {
    const std::string name = battery_of(marked);
    if (const auto index = index_named(ship_.batteries, name)) return index;
    // A file that places all its turrets itself has no use for the mesh's.
    const bool are_all_from_file =
        !batteries_.empty() && batteries_from_file_.size() == batteries_.size();
    if (!are_all_from_file && missing_batteries_.insert(name).second) {
      warn(
          fmt::format("turret {} of the mesh neither turns nor fires, as there is no battery {}; "
                      "add it under [batteries]",
                      in_quotes(marked.name), in_quotes(name)));
    }
    return std::nullopt;
  }

  void read_from_mesh(std::uint32_t index) {
    const MeshTurret& marked = mesh_.turrets[index];
    TurretObjects objects{file_.at("mesh"), "turret " + in_quotes(marked.name), {}, index};
    std::optional<TomlTable> table;
    if (const auto entry = entries_.find(marked.name); entry != entries_.end()) {
      table = open_turret(entry->second);
      if (is_complete(*table)) return;
      objects.entry = entry->second;
      objects.patterns = table->list("objects", object_patterns_max);
      entries_.erase(entry);
    } else if (is_excluded(marked)) {
      return;
    }
    const RigSettings settings(file_, table, marked.object, marked.properties);
    const std::optional<TomlValue> named = settings.in_file("battery");
    const std::optional<std::uint32_t> battery =
        named ? static_cast<std::uint32_t>(named->choice(batteries_)) : find_battery(marked);
    if (!battery || (!table && batteries_from_file_.contains(*battery))) return;

    if (marked.muzzles.empty() && !settings.in_file("muzzles_m")) {
      objects.entry.refuse(fmt::format(
          "{} has no muzzle; give object {} an empty named \"muzzle\" as a child at the end of "
          "each barrel, and export empties too",
          objects.name, in_quotes(marked.object)));
    }
    Turret turret{marked.name, *battery, marked.pivot, marked.muzzles};
    apply_settings(settings, turret);
    if (!is_within_reach(turret.pivot_m) ||
        !std::ranges::all_of(turret.muzzles_m, is_within_reach)) {
      objects.entry.refuse(
          fmt::format("{} has its origin or a muzzle over {} m from the ship's "
                      "origin; move it there, or set offset_m",
                      objects.name, gun_position_range_m.max));
    }
    add(std::move(turret), std::move(objects));
  }

  void read_from_file(const TomlValue& entry) {
    const TomlTable table = open_turret(entry);
    if (!table.find("pivot_m") && !mesh_.turrets.empty()) {
      Names marked;
      for (const MeshTurret& turret : mesh_.turrets) marked.push_back(turret.name);
      entry.refuse(fmt::format("{} has no pivot_m, and the mesh has no turret of that name; {}",
                               entry.name(), suggest(entry.key(), marked)));
    }
    for (const std::string_view required : {"battery", "pivot_m", "muzzles_m"}) table.at(required);
    Turret turret{std::string(entry.key()),
                  static_cast<std::uint32_t>(table.at("battery").choice(batteries_))};
    apply_settings(RigSettings(file_, table), turret);
    add(std::move(turret), {entry, entry.name(), table.list("objects", object_patterns_max)});
  }

  void add(Turret turret, TurretObjects objects) {
    guns_ += turret.muzzles_m.size();
    if (ship_.turrets.size() == turrets_max || guns_ > guns_max) {
      objects.entry.refuse(fmt::format(
          "a ship may have {} turrets and {} guns, and {} exceeds that; leave out the smallest",
          turrets_max, guns_max, objects.name));
    }
    ship_.turrets.push_back(std::move(turret));
    objects_.push_back(std::move(objects));
  }

  const TomlTable& file_;
  const TriangleMesh& mesh_;
  ShipClass& ship_;
  Inspection* inspection_;
  Names batteries_;
  std::set<std::size_t> batteries_from_file_;  // These have only the turrets that the file lists.
  std::set<std::string> missing_batteries_;
  std::map<std::string, TomlValue> entries_;  // Those that no turret of the mesh has taken.
  std::vector<TurretObjects> objects_;
  std::size_t guns_ = 0;
};

}  // namespace

std::string battery_of(const MeshTurret& turret) {
  const std::string_view name = property(turret.properties, "battery");
  return name.empty() ? "main" : printable(name);
}

std::vector<TurretObjects> read_turrets(const TomlTable& file, const TriangleMesh& mesh,
                                        ShipClass& ship, Inspection* inspection) {
  std::vector<TurretObjects> objects = TurretReader(file, mesh, ship, inspection).read();
  const std::vector<TomlValue> batteries = file.entries("batteries");
  for (std::uint32_t i = 0; i < batteries.size(); ++i) {
    if (std::ranges::find(ship.turrets, i, &Turret::battery) != ship.turrets.end()) continue;
    batteries[i].refuse(fmt::format(
        "{0} has no guns; add a [turrets.NAME] with battery = {1}, or give a turret of the mesh "
        "muzzles and the battery {1}",
        batteries[i].name(), in_quotes(batteries[i].key())));
  }
  return objects;
}

}  // namespace broadside
