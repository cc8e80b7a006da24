#include "server/wire/ship_state.hpp"

#include <algorithm>
#include <cmath>

#include "ballistics/math.hpp"

namespace broadside {
namespace {

// Protobuf leaves out 0 but not −0, which would cost five bytes a field.
float compact(double value) { return static_cast<float>(value) + 0.0F; }

}  // namespace

void write_outward_state(const Ship& ship, v1::ShipState& out) {
  out.set_ship_id(ship.id);
  out.set_x_m(compact(ship.pose.position_m.x));
  out.set_y_m(compact(ship.pose.position_m.y));
  out.set_z_m(compact(ship.pose.position_m.z));
  out.set_yaw_deg(compact(std::remainder(degrees(ship.pose.yaw_rad), 360)));
  out.set_pitch_deg(compact(degrees(ship.pose.pitch_rad)));
  out.set_roll_deg(compact(degrees(ship.pose.roll_rad)));
  out.set_vx_mps(compact(ship.velocity_mps.x));
  out.set_vz_mps(compact(ship.velocity_mps.z));
  out.set_yaw_rate_dps(compact(degrees(ship.yaw_rate_rad_per_s)));
  out.set_hit_points(compact(ship.hit_points.value_or(0)));
  out.set_sunk(ship.sunk);
  for (std::uint32_t i = 0; i < ship.compartments.size(); ++i) {
    if (ship.compartments[i].fire) out.add_burning(i);
  }
}

void write_inward_state(const Ship& ship, const Match& match, v1::ShipState& out) {
  out.set_throttle(compact(ship.throttle));
  out.set_rudder(compact(ship.rudder));
  const auto wait_s = [&](std::uint32_t until_tick) {
    return compact((until_tick - std::min(until_tick, match.state().tick)) /
                   match.settings().tick_hz);
  };
  for (const std::uint32_t tick : ship.loaded_at_tick) out.add_loaded_in_s(wait_s(tick));
  out.set_repair_in_s(wait_s(ship.repair_at_tick));
  for (std::uint32_t i = 0; i < ship.compartments.size(); ++i) {
    const CompartmentState& compartment = ship.compartments[i];
    if (compartment.inflow_m3_per_s > 0) out.add_flooding(i);
    if (compartment.module == ModuleState::disabled) out.add_disabled(i);
    if (compartment.module == ModuleState::destroyed) out.add_destroyed(i);
  }
}

}  // namespace broadside
