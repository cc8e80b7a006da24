#pragma once

#include <algorithm>
#include <span>

#include "server/battle/shells/armor_collider.hpp"

namespace broadside {

// Narrows the colliders down for a series of queries that lie close together, as one shell's do.
class NearbyColliders {
 public:
  explicit NearbyColliders(std::span<const ArmorCollider> all) : all_(all) {}

  std::span<const ArmorCollider> all() const { return all_; }

  // Returns a run of the colliders that has each which a segment of this length may meet.
  std::span<const ArmorCollider> around(Vec3 from_m, double length_m) const {
    const double spare_m = length_m_ - length_m;
    const Vec3 moved_m = from_m - center_m_;
    if (spare_m >= 0 && dot(moved_m, moved_m) <= 4 * spare_m * spare_m) return nearby_;

    center_m_ = from_m;
    length_m_ = length_m + margin_m;
    const auto is_near = [&](const ArmorCollider& collider) {
      return collider.may_meet(length_m_, center_m_);
    };
    auto last = all_.end();
    const auto first = std::find_if(all_.begin(), last, is_near);
    while (last != first && !is_near(*(last - 1))) --last;
    return nearby_ = {first, last};
  }

 private:
  static constexpr double margin_m = 40;  // More than a shell flies in a usual tick.

  std::span<const ArmorCollider> all_;
  mutable std::span<const ArmorCollider> nearby_;
  mutable Vec3 center_m_;
  mutable double length_m_ = -1;
};

}  // namespace broadside
