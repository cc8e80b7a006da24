#include "server/bots/weapons/mount.hpp"

#include <algorithm>

#include "server/bots/compass.hpp"

namespace broadside::bots {
namespace {

// A turret's module is the compartment with the same name.
std::optional<std::uint32_t> module_of(const v1::Turret& turret, const v1::ShipClass& ship_class) {
  const auto& compartments = ship_class.compartments();
  const auto module = std::ranges::find(compartments, turret.name(), &v1::Compartment::name);
  if (module == compartments.end()) return std::nullopt;
  return static_cast<std::uint32_t>(module - compartments.begin());
}

bool is_destroyed(std::optional<std::uint32_t> module, const v1::ShipState& own) {
  return module && std::ranges::count(own.destroyed(), *module) > 0;
}

void set(v1::Vec3& wire, Vec3 point_m) {
  wire.set_x(point_m.x);
  wire.set_y(point_m.y);
  wire.set_z(point_m.z);
}

}  // namespace

bool Mount::works(const v1::ShipState& own) const {
  return index < own.loaded_in_ms_size() && index < own.turret_turn_ddeg_size() &&
         !is_destroyed(module, own) && !(module && std::ranges::count(own.disabled(), *module) > 0);
}

double Mount::bearing_deg(const v1::ShipState& own) const {
  return turret->rest_deg() + own.turret_turn_ddeg(index) / 10.0;
}

bool Mount::is_on_target(const v1::ShipState& own, Vec3 aim_point_m, double tolerance_deg) const {
  const Vec3 ahead = unit(own.yaw_deg());
  const Vec3 pivot_m = Vec3{own.x_m(), 0, own.z_m()} + ahead * turret->ship_pivot_m().z() +
                       Vec3{ahead.z, 0, -ahead.x} * turret->ship_pivot_m().x();
  const double error_deg = heading_deg(aim_point_m - pivot_m) - own.yaw_deg() - bearing_deg(own);
  return std::abs(wrapped_deg(error_deg)) <= tolerance_deg;
}

bool Mount::is_blind(double toward_deg, double elevation_deg) const {
  return std::ranges::any_of(turret->blind_sectors(), [&](const v1::BlindSector& sector) {
    const double middle_deg = (sector.from_deg() + sector.to_deg()) / 2;
    return elevation_deg < sector.clear_elevation_deg() &&
           std::abs(wrapped_deg(toward_deg - middle_deg)) <= sector.to_deg() - middle_deg;
  });
}

std::vector<Mount> mounts_of(const v1::ShipClass& ship_class, std::uint32_t battery) {
  std::vector<Mount> mounts;
  for (int index = 0; index < ship_class.turrets_size(); ++index) {
    const v1::Turret& turret = ship_class.turrets(index);
    if (turret.battery() != battery || turret.ship_muzzles_m().empty()) continue;
    mounts.push_back({&turret, index, module_of(turret, ship_class)});
  }
  return mounts;
}

bool is_manned_guns(const v1::Battery& battery) {
  return battery.kind() == v1::BATTERY_KIND_GUNS || battery.kind() == v1::BATTERY_KIND_UNSPECIFIED;
}

bool has_tubes_left(const v1::ShipClass& ship_class, const v1::ShipState& own) {
  return std::ranges::any_of(ship_class.turrets(), [&](const v1::Turret& turret) {
    const auto battery = static_cast<int>(turret.battery());
    return battery >= 0 && battery < ship_class.batteries_size() &&
           ship_class.batteries(battery).kind() == v1::BATTERY_KIND_TUBES &&
           (own.destroyed().empty() || !is_destroyed(module_of(turret, ship_class), own));
  });
}

const v1::ShellType* default_shell(const v1::Battery& battery, const v1::Content& content) {
  if (battery.shell_types().empty()) return nullptr;
  const auto shell =
      std::ranges::find(content.shell_types(), battery.shell_types(0), &v1::ShellType::name);
  return shell != content.shell_types().end() ? &*shell : nullptr;
}

v1::Order aim_order(std::uint32_t battery, Vec3 point_m) {
  v1::Order order;
  order.mutable_aim()->set_battery(battery);
  set(*order.mutable_aim()->mutable_aim_point_m(), point_m);
  return order;
}

v1::Order fire_order(std::uint32_t battery, const v1::ShellType& shell, Vec3 point_m) {
  v1::Order order;
  order.mutable_fire()->set_battery(battery);
  order.mutable_fire()->set_shell_type(shell.name());
  set(*order.mutable_fire()->mutable_aim_point_m(), point_m);
  return order;
}

}  // namespace broadside::bots
