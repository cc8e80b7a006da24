#include "server/bots/gunner.hpp"

#include <algorithm>

#include "ballistics/aiming.hpp"

namespace broadside {
namespace {

// Just above the waterline is where the belt is, and the citadel behind it.
constexpr double aim_height_m = 2;

// The ships move on while the order is on its way.
constexpr double range_margin_m = 100;

Atmosphere from_wire(const v1::Atmosphere& air) {
  return {.gravity_mps2 = air.gravity_mps2(),
          .sea_temperature_k = air.sea_temperature_k(),
          .sea_pressure_pa = air.sea_pressure_pa(),
          .lapse_k_per_m = air.lapse_k_per_m(),
          .pressure_exponent = air.pressure_exponent(),
          .gas_constant_j_per_kg_k = air.gas_constant_j_per_kg_k(),
          .tropopause_m = air.tropopause_m(),
          .stratosphere_scale_m = air.stratosphere_scale_m(),
          .sound_mps_per_root_k = air.sound_mps_per_root_k()};
}

Drag from_wire(const v1::ShellDrag& drag) {
  DragTable table = DragTable::none;
  if (drag.table() == v1::DRAG_TABLE_G1) table = DragTable::g1;
  if (drag.table() == v1::DRAG_TABLE_G7) table = DragTable::g7;
  return {drag.area_per_mass_m2_per_kg(), table};
}

}  // namespace

std::optional<Gunner> Gunner::for_battery(const v1::Battery& battery, const v1::Content& content,
                                          const v1::MatchSettings& settings) {
  if (battery.shell_types().empty() || battery.ship_muzzles_m().empty()) return std::nullopt;
  for (const v1::ShellType& shell : content.shell_types()) {
    if (shell.name() != battery.shell_types(0)) continue;
    for (const v1::ShellDrag& drag : shell.drags()) {
      if (drag.rules() != settings.rules()) continue;
      const FlightModel flight{Air(from_wire(settings.atmosphere())), from_wire(drag),
                               settings.shell_lifetime_s()};
      return Gunner(flight, shell.muzzle_speed_mps(), battery, settings.time_scale());
    }
  }
  return std::nullopt;
}

Gunner::Gunner(const FlightModel& flight, double muzzle_speed_mps, const v1::Battery& battery,
               double time_scale)
    : flight_(flight),
      muzzle_speed_mps_(muzzle_speed_mps),
      muzzle_height_m_(battery.ship_muzzles_m(0).y()),
      range_max_m_(std::max(battery.range_max_m() - range_margin_m, battery.range_max_m() / 2)),
      time_scale_(time_scale) {}

std::optional<Vec3> Gunner::lead(const v1::ShipState& own, const v1::ShipState& target) const {
  const Gun gun{position_m(own) + Vec3{0, muzzle_height_m_, 0}, muzzle_speed_mps_};
  const AimSolution aim = aim_ahead(flight_, gun, position_m(target) + Vec3{0, aim_height_m, 0},
                                    {target.vx_mps(), 0, target.vz_mps()}, time_scale_);
  if (!aim.in_range || level_length(aim.aim_point_m - gun.muzzle_m) > range_max_m_) {
    return std::nullopt;
  }
  return aim.aim_point_m;
}

}  // namespace broadside
