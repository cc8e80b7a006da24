#include "server/battle/movement/wreck.hpp"

#include "ballistics/math.hpp"

namespace broadside {
namespace {

// What a wreck adds to its trim and its list on the way down.
constexpr double plunge_deg = 10;
constexpr double roll_deg = 20;
constexpr double capsized_roll_deg = 70;

// A wreck loses its speed with this time constant.
constexpr double coasting_s = 1.5;

// The side that an angle has begun on. A level ship takes one by its id.
double side_of(double angle_rad, bool is_positive_if_level) {
  return angle_rad > 0 || (angle_rad == 0 && is_positive_if_level) ? 1 : -1;
}

}  // namespace

bool is_going_down(const Ship& ship, const TickContext& context) {
  return ship.sunk_at_s && context.tick_start_s() < *ship.sunk_at_s + context.rules().sinking_s;
}

void move_wreck(Ship& ship, const TickContext& context) {
  const auto progress = [&](double time_s) {
    const double share = std::clamp((time_s - *ship.sunk_at_s) / context.rules().sinking_s, 0., 1.);
    return share * share;
  };
  const double step = progress(context.tick_end_s()) - progress(context.tick_start_s());

  const Box bounds = swept_bounds(context.class_of(ship));
  const double end_rise_m = std::max(-bounds.min_m.z, bounds.max_m.z) *
                            math::sin_cos(std::abs(ship.trim_rad) + radians(plunge_deg)).sin;
  const double top_m =
      length({std::max(-bounds.min_m.x, bounds.max_m.x), std::max(0.0, bounds.max_m.y), 0});
  const bool has_capsized = std::abs(ship.list_rad) > radians(context.rules().capsize_deg);

  const Vec3 coasting_mps =
      Vec3{ship.velocity_mps.x, 0, ship.velocity_mps.z} * (1 - context.tick_s() / coasting_s);
  ship.pose.position_m = ship.pose.position_m + coasting_mps * context.tick_s();
  if (radius_m(bounds) > 0) ship.pose.position_m.y -= (end_rise_m + top_m + 1) * step;
  ship.pose.pitch_rad += side_of(ship.trim_rad, ship.id % 2 == 0) * radians(plunge_deg) * step;
  ship.pose.roll_rad += side_of(ship.list_rad, ship.id / 2 % 2 == 0) *
                        radians(has_capsized ? capsized_roll_deg : roll_deg) * step;
}

}  // namespace broadside
