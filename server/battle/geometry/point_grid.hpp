#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>
#include <vector>

#include "ballistics/vec3.hpp"

namespace broadside {

// Sorts numbered points into square cells as seen from above, so that the cost of a query depends
// on the number of points nearby and not on the total.
class PointGrid {
 public:
  void reset(double cell_m) {
    cell_m_ = cell_m;
    points_.clear();
  }
  void add(Vec3 point_m, std::uint32_t number) {
    points_.push_back({cell_of(point_m.x), cell_of(point_m.z), number});
  }
  // Call it after the last `add`.
  void sort() { std::sort(points_.begin(), points_.end()); }

  // Whether `test` holds for any point in the cells within reach. It is called once for each point,
  // until it returns true.
  template <class Test>
  bool any_near(Vec3 center_m, double reach_m, Test test) const {
    const CellPoint low{cell_of(center_m.x - reach_m), cell_of(center_m.z - reach_m)};
    const CellPoint high{cell_of(center_m.x + reach_m), cell_of(center_m.z + reach_m)};
    const auto end = points_.end();
    for (auto at = std::lower_bound(points_.begin(), end, low); at != end && at->x <= high.x;) {
      if (at->z < low.z || at->z > high.z) {
        at = std::lower_bound(at, end, CellPoint{at->x + (at->z > high.z ? 1 : 0), low.z});
      } else if (test((at++)->number)) {
        return true;
      }
    }
    return false;
  }

 private:
  struct CellPoint {
    std::int64_t x = 0;
    std::int64_t z = 0;
    std::uint32_t number = 0;

    auto operator<=>(const CellPoint&) const = default;
  };

  std::int64_t cell_of(double place_m) const {
    return static_cast<std::int64_t>(std::floor(place_m / cell_m_));
  }

  double cell_m_ = 1;
  std::vector<CellPoint> points_;
};

}  // namespace broadside
