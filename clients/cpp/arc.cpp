#include "broadside/arc.hpp"

#include <algorithm>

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

}  // namespace broadside
