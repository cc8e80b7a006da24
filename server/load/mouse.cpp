#include "server/load/mouse.hpp"

#include <cmath>
#include <numbers>

namespace broadside {
namespace {

constexpr double tremor_m = 5;
constexpr double sweep_radius_m = 1000;
constexpr double sweep_period_s = 8;

Vec3 on_circle(double radius_m, double turns) {
  const double angle = 2 * std::numbers::pi * turns;
  return {radius_m * std::cos(angle), 0, radius_m * std::sin(angle)};
}

}  // namespace

void Mouse::follow(const v1::Order& order) {
  if (!order.has_aim() && !order.has_fire()) return;
  const std::uint32_t battery = order.has_aim() ? order.aim().battery() : order.fire().battery();
  if (battery_ && battery > *battery_) return;
  battery_ = battery;
  const v1::Vec3& point = order.has_aim() ? order.aim().aim_point_m() : order.fire().aim_point_m();
  point_m_ = {point.x(), point.y(), point.z()};
}

std::optional<v1::Order> Mouse::move(double now_s, double random_share) {
  if (!battery_) return std::nullopt;
  const double elapsed_s = now_s - moved_s_.value_or(now_s);
  moved_s_ = now_s;

  Vec3 offset_m = on_circle(tremor_m, random_share);
  if (velocity_mps_) {
    point_m_ = point_m_ + *velocity_mps_ * elapsed_s;
  } else {
    sweep_s_ += elapsed_s;
    offset_m = offset_m + on_circle(sweep_radius_m, sweep_s_ / sweep_period_s);
  }

  v1::Order order;
  order.mutable_aim()->set_battery(*battery_);
  v1::Vec3& point = *order.mutable_aim()->mutable_aim_point_m();
  point.set_x(point_m_.x + offset_m.x);
  point.set_y(point_m_.y);
  point.set_z(point_m_.z + offset_m.z);
  return order;
}

}  // namespace broadside
