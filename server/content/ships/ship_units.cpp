#include "server/content/ships/ship_units.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace broadside {
namespace {

constexpr double mps_per_knot = 1852.0 / 3600;

// The fastest warships make about 30 m/s.
constexpr double speed_max_mps = 100;
constexpr double reload_max_s = 2000;
constexpr double displacement_max_t = 1e6;

// A shorter ship may be a model, with plates to match.
constexpr double full_size_min_m = 30;

TomlValue member(const TomlValue& table, std::string_view key) {
  const std::vector<TomlValue> entries = table.entries();
  return *std::ranges::find(entries, key, &TomlValue::key);
}

[[noreturn]] void refuse_unit(const TomlValue& value, double given, std::string_view problem,
                              std::string_view unit, double corrected) {
  value.refuse(fmt::format("{} = {} {}; if that is in {}, write {:.6g}", value.name(), given,
                           problem, unit, corrected));
}

// A distance of 1 m or less is the way to turn a feature off.
bool looks_like_km(double distance_m, double length_m) {
  return distance_m > 1 && distance_m < std::min(100.0, 5 * length_m);
}

void check_speed(const TomlTable& file, double speed_mps) {
  if (speed_mps <= speed_max_mps) return;
  const TomlValue value = member(file.at("handling"), "speed_max_mps");
  value.refuse(fmt::format(
      "{} = {} is {:.0f} knots, and the limit is {} m/s; give meters a second, as in {:.1f} for "
      "{:g} knots",
      value.name(), speed_mps, speed_mps / mps_per_knot, speed_max_mps,
      speed_mps / 10 * mps_per_knot, speed_mps / 10));
}

void check_battery(const TomlValue& entry, const Battery& battery, double length_m) {
  if (battery.kind != BatteryKind::tubes && looks_like_km(battery.range_max_m, length_m)) {
    refuse_unit(member(entry, "range_max_m"), battery.range_max_m, "is too short for a gun",
                "kilometers", battery.range_max_m * 1000);
  }
  if (battery.kind != BatteryKind::tubes && battery.reload_s > reload_max_s) {
    refuse_unit(member(entry, "reload_s"), battery.reload_s, "is over half an hour", "milliseconds",
                battery.reload_s / 1000);
  }
}

void check_plates(const TomlTable& file, const ShipClass& ship, double length_m) {
  double thickest_mm = 0;
  for (const Plate& plate : ship.plates) thickest_mm = std::max(thickest_mm, plate.thickness_mm);
  if (thickest_mm == 0 || thickest_mm >= 1 || length_m < full_size_min_m) return;
  file.find("plates")
      .value_or(file.at("mesh"))
      .refuse(fmt::format("the thickest plate has {} mm, on a ship of {:.0f} m; if thicknesses are "
                          "in meters, give them in millimeters, as in {:.6g}",
                          thickest_mm, length_m, thickest_mm * 1000));
}

}  // namespace

void refuse_wrong_units(const TomlTable& file, const ShipClass& ship) {
  const Vec3 size_m = armor_bounds(ship).size_m();
  const double length_m = std::max({size_m.x, size_m.y, size_m.z});
  check_speed(file, ship.handling.speed_max_mps);
  const std::vector<TomlValue> batteries = file.entries("batteries");
  for (std::size_t i = 0; i < batteries.size(); ++i)
    check_battery(batteries[i], ship.batteries[i], length_m);
  if (file.find("detection_m") && looks_like_km(ship.detection_m, length_m)) {
    refuse_unit(file.at("detection_m"), ship.detection_m, "is too near for a ship to be first seen",
                "kilometers", ship.detection_m * 1000);
  }
  const double mass_t = ship.displacement_t.value_or(0);
  if (mass_t > std::max(displacement_max_t, size_m.x * size_m.y * size_m.z)) {
    refuse_unit(file.at("displacement_t"), mass_t, "is more than a ship of this size can float",
                "kilograms", mass_t / 1000);
  }
  check_plates(file, ship, length_m);
}

}  // namespace broadside
