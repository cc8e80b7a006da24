#include "ballistics/arc.hpp"

namespace broadside {

// Uses Newton's method from the far end, which converges directly on a falling arc. It bisects when
// a step would leave the bracket.
double Arc::meet_plane(Vec3 point_m, Vec3 up, double above, double below) const {
  double share = below;
  for (int attempt = 0; attempt < 60; ++attempt) {
    const double height_m = dot(position_m(share) - point_m, up);
    (height_m < 0 ? below : above) = share;
    const double next = share - height_m / (dot(velocity_mps(share), up) * duration_s_);
    if (std::abs(next - share) < 1e-12) return std::clamp(next, above, below);
    share = next > above && next < below ? next : (above + below) / 2;
  }
  return share;
}

}  // namespace broadside
