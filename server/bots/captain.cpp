#include "server/bots/captain.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "ballistics/math.hpp"
#include "ballistics/random.hpp"

namespace broadside {
namespace {

constexpr double steer_interval_s = 1;

// A snapshot can be older than the last order, so guns that still show as loaded get time to fire.
constexpr double fire_interval_s = 1;

// A ship this far off its heading gets full rudder. It steers by where it will point in a few
// seconds, or the rudder's lag would make it weave.
constexpr double full_rudder_deg = 25;
constexpr double look_ahead_s = 6;

double wrapped_deg(double angle_deg) { return std::remainder(angle_deg, 360); }

// A repair is saved for flooding, or for more than one trouble at a time.
bool wants_repair(const v1::ShipState& own) {
  return own.repair_in_s() == 0 &&
         (own.flooding_size() > 0 || own.burning_size() + own.disabled_size() > 1);
}

// Multiples of the golden ratio spread a fleet's salvos evenly over the reload, whatever its size.
double share_of_first_reload(std::uint32_t seat_id) {
  return std::fmod((seat_id - 1) * std::numbers::phi, 1);
}

}  // namespace

Captain::Captain(const v1::Content& content, v1::Joined joined)
    : content_(content), joined_(std::move(joined)) {}

void Captain::hear(const v1::Event& event) {
  if (!event.has_ship_joined()) return;
  const v1::ShipJoined& ship = event.ship_joined();
  teams_[ship.ship_id()] = ship.team();
  if (ship.ship_id() != joined_.ship_id()) return;
  for (const v1::ShipClass& ship_class : content_.ship_classes()) {
    if (ship_class.name() == ship.ship_class()) take_command(ship_class, event.time_s());
  }
}

void Captain::take_command(const v1::ShipClass& ship_class, double time_s) {
  for (int index = 0; index < ship_class.batteries_size(); ++index) {
    const v1::Battery& battery = ship_class.batteries(index);
    if (const auto gunner = Gunner::for_battery(battery, content_, joined_.settings())) {
      const double delay_s = share_of_first_reload(joined_.seat_id()) * battery.reload_s();
      stations_.push_back({static_cast<std::uint32_t>(index), *gunner, time_s + delay_s});
      reach_m_ = std::max(reach_m_, battery.range_max_m());
    }
  }
  Random temper(joined_.match_id(), Purpose::captain, {joined_.seat_id()});
  liked_range_m_ = reach_m_ * temper.uniform(0.35, 0.55);
  angling_deg_ = temper.uniform(10, 40);
}

std::vector<v1::Order> Captain::command(const v1::Snapshot& snapshot) {
  const auto own = std::ranges::find(snapshot.ships(), joined_.ship_id(), &v1::ShipState::ship_id);
  if (own == snapshot.ships().end() || own->sunk()) return {};
  const v1::ShipState* const target = nearest_enemy(snapshot, *own);
  if (target == nullptr) return {};

  std::vector<v1::Order> orders;
  if (snapshot.time_s() >= next_steer_s_) {
    next_steer_s_ = snapshot.time_s() + steer_interval_s;
    if (auto order = steer(*own, *target)) orders.push_back(std::move(*order));
    if (wants_repair(*own)) orders.emplace_back().mutable_repair();
  }
  for (Station& station : stations_) {
    if (auto order = fire(station, *own, *target, snapshot.time_s())) {
      orders.push_back(std::move(*order));
    }
  }
  return orders;
}

const v1::ShipState* Captain::nearest_enemy(const v1::Snapshot& snapshot,
                                            const v1::ShipState& own) const {
  const v1::ShipState* nearest = nullptr;
  double nearest_m = std::numeric_limits<double>::infinity();
  for (const v1::ShipState& ship : snapshot.ships()) {
    const auto team = teams_.find(ship.ship_id());
    if (ship.sunk() || team == teams_.end() || team->second == joined_.team()) continue;
    const double range_m = level_length(position_m(ship) - position_m(own));
    if (range_m < nearest_m) {
      nearest = &ship;
      nearest_m = range_m;
    }
  }
  return nearest;
}

// How far off the bow the target should lie. It is never abeam, where the belt is weakest.
double Captain::wanted_bearing_deg(double range_m) {
  if (range_m > reach_m_) return 0;
  if (range_m > liked_range_m_ * 1.15) closing_ = true;
  if (range_m < liked_range_m_ * 0.85) closing_ = false;
  return closing_ ? 90 - angling_deg_ : 90 + angling_deg_;
}

std::optional<v1::Order> Captain::steer(const v1::ShipState& own, const v1::ShipState& target) {
  const Vec3 to_target_m = position_m(target) - position_m(own);
  const double to_port_deg =
      wrapped_deg(degrees(math::atan2(to_target_m.x, to_target_m.z)) - own.yaw_deg());
  const double wanted_deg =
      std::copysign(wanted_bearing_deg(level_length(to_target_m)), to_port_deg);
  const double turn_to_port_deg = to_port_deg - wanted_deg - own.yaw_rate_dps() * look_ahead_s;

  // In steps, so that a ship on its course is left alone.
  const double rudder =
      std::round(std::clamp(-turn_to_port_deg / full_rudder_deg, -1.0, 1.0) * 8) / 8;
  if (rudder == own.rudder() && own.throttle() == 1) return std::nullopt;
  v1::Order order;
  order.mutable_steer()->set_throttle(1);
  order.mutable_steer()->set_rudder(rudder);
  return order;
}

std::optional<v1::Order> Captain::fire(Station& station, const v1::ShipState& own,
                                       const v1::ShipState& target, double time_s) {
  const auto battery = static_cast<int>(station.battery);
  const bool loaded = battery < own.loaded_in_s_size() && own.loaded_in_s(battery) == 0;
  if (!loaded || time_s < station.hold_until_s) return std::nullopt;
  station.hold_until_s = time_s + fire_interval_s;

  const std::optional<Vec3> aim_m = station.gunner.lead(own, target);
  if (!aim_m) return std::nullopt;
  v1::Order order;
  order.mutable_fire()->set_battery(station.battery);
  v1::Vec3& aim_point_m = *order.mutable_fire()->mutable_aim_point_m();
  aim_point_m.set_x(aim_m->x);
  aim_point_m.set_y(aim_m->y);
  aim_point_m.set_z(aim_m->z);
  return order;
}

}  // namespace broadside
