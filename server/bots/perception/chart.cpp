#include "server/bots/perception/chart.hpp"

#include <algorithm>

namespace broadside::bots {

Shore::Shore(std::span<const Vec3> corners_m, double height_m) : height_m_(height_m) {
  for (const Vec3 corner_m : corners_m) {
    middle_m_ = middle_m_ + corner_m / static_cast<double>(corners_m.size());
  }
  for (std::size_t index = 0; index < corners_m.size(); ++index) {
    const Vec3 spoke_m = corners_m[index] - middle_m_;
    const Vec3 edge_m = corners_m[(index + 1) % corners_m.size()] - corners_m[index];
    const Vec3 normal = direction({edge_m.z, 0, -edge_m.x});
    if (normal == Vec3{}) continue;
    const double offset_m = dot(normal, spoke_m);
    sides_.push_back({offset_m < 0 ? -normal : normal, std::abs(offset_m)});
    radius_m_ = std::max(radius_m_, level_length(spoke_m));
  }
}

// The bounding circle cuts off the long spike that two sides form beyond a sharp corner.
double Shore::clearance_m(Vec3 point_m) const {
  const Vec3 offset_m = point_m - middle_m_;
  double clearance_m = level_length(offset_m) - radius_m_;
  for (const Side& side : sides_) {
    clearance_m = std::max(clearance_m, dot(side.outward, offset_m) - side.offset_m);
  }
  return clearance_m;
}

bool Shore::may_be_within(Vec3 point_m, double distance_m) const {
  const Vec3 offset_m = point_m - middle_m_;
  const double reach_m = radius_m_ + distance_m;
  return offset_m.x * offset_m.x + offset_m.z * offset_m.z <= reach_m * reach_m;
}

std::optional<Shore::OverlandSpan> Shore::overland_span(Vec3 from_m, Vec3 to_m) const {
  OverlandSpan over{0, 1};
  for (const Side& side : sides_) {
    const double start_m = dot(side.outward, from_m - middle_m_) - side.offset_m;
    const double end_m = dot(side.outward, to_m - middle_m_) - side.offset_m;
    if (start_m > 0 && end_m > 0) return std::nullopt;
    if (start_m > 0) over.enters = std::max(over.enters, start_m / (start_m - end_m));
    if (end_m > 0) over.leaves = std::min(over.leaves, start_m / (start_m - end_m));
  }
  if (sides_.empty() || over.enters > over.leaves) return std::nullopt;
  return over;
}

double Chart::clearance_m(Vec3 point_m, double enough_m) const {
  double least_m = enough_m;
  if (corner_m) {
    least_m =
        std::min({least_m, corner_m->x - std::abs(point_m.x), corner_m->z - std::abs(point_m.z)});
  }
  for (const Shore& shore : shores) {
    if (shore.may_be_within(point_m, enough_m)) {
      least_m = std::min(least_m, shore.clearance_m(point_m));
    }
  }
  return least_m;
}

}  // namespace broadside::bots
