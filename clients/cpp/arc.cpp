#include "broadside/arc.hpp"

#include <algorithm>
#include <cmath>

#include "proto/messages.hpp"

namespace broadside {

Vec3 arc_position_m(const v1::ShellFired& fired, double after_s) {
  const v1::Vec3& muzzle_m = fired.from_m();
  if (fired.knots_size() < 2) return {muzzle_m.x(), muzzle_m.y(), muzzle_m.z()};

  int next = 1;
  while (next + 1 < fired.knots_size() && fired.knots(next).after_s() < after_s) ++next;
  const v1::Knot& a = fired.knots(next - 1);
  const v1::Knot& b = fired.knots(next);
  const double span_s = b.after_s() - a.after_s();
  const double u = span_s > 0 ? std::clamp((after_s - a.after_s()) / span_s, 0.0, 1.0) : 0;

  const auto hermite = [&](double a_m, double a_mps, double b_m, double b_mps) {
    return a_m + (b_m - a_m) * u * u * (3 - 2 * u) +
           span_s * u * (1 - u) * (a_mps * (1 - u) - b_mps * u);
  };
  return {muzzle_m.x() + hermite(a.x_m(), a.vx_mps(), b.x_m(), b.vx_mps()),
          muzzle_m.y() + hermite(a.y_m(), a.vy_mps(), b.y_m(), b.vy_mps()),
          muzzle_m.z() + hermite(a.z_m(), a.vz_mps(), b.z_m(), b.vz_mps())};
}

Vec3 skip_position_m(const v1::ShellFired& fired, const v1::WaterEntered& skip, double after_s) {
  const Vec3 point_m{skip.point_m().x(), skip.point_m().y(), skip.point_m().z()};
  if (fired.knots_size() < 2) return point_m;
  const v1::Knot& a = fired.knots(fired.knots_size() - 2);
  const v1::Knot& b = fired.knots(fired.knots_size() - 1);
  const auto horizontal = [](double x, double z) { return std::sqrt(x * x + z * z); };
  const double a_mps = horizontal(a.vx_mps(), a.vz_mps());
  const double b_mps = horizontal(b.vx_mps(), b.vz_mps());
  const double span_s = b.after_s() - a.after_s();
  if (a_mps * b_mps * span_s <= 0) return point_m;

  const v1::Vec3& skip_mps = skip.skip_velocity_mps();
  const double time_scale = horizontal(fired.knots(0).vx_mps(), fired.knots(0).vz_mps()) /
                            horizontal(fired.velocity_mps().x(), fired.velocity_mps().z());
  const double drag_per_m = (1 / b_mps - 1 / a_mps) / span_s;
  const double gravity_mps2 =
      (a.vy_mps() / a_mps - b.vy_mps() / b_mps) * (a_mps + b_mps) / (2 * span_s);
  const double without_drag_m = horizontal(skip_mps.x(), skip_mps.z()) * time_scale * after_s;
  const double travel_s = after_s / (1 + drag_per_m * without_drag_m / 2);
  return {point_m.x + skip_mps.x() * time_scale * travel_s,
          std::max((skip_mps.y() * time_scale - gravity_mps2 * after_s / 2) * travel_s, 0.0),
          point_m.z + skip_mps.z() * time_scale * travel_s};
}

}  // namespace broadside
