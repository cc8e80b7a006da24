#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ballistics/vec3.hpp"

namespace broadside::bots {

// An island as a player knows it: a convex outline, with the height of its peak throughout.
class Shore {
 public:
  // The fractions of a segment at which it enters and leaves the island.
  struct OverlandSpan {
    double enters;
    double leaves;
  };

  // The corners may be in either winding order.
  Shore(std::span<const Vec3> corners_m, double height_m);

  double height_m() const { return height_m_; }

  // Returns the distance to the shore, underestimated near corners. It is negative inside.
  double clearance_m(Vec3 point_m) const;

  // A fast, conservative test: it is true whenever the shore is within the distance.
  bool may_be_within(Vec3 point_m, double distance_m) const;

  std::optional<OverlandSpan> overland_span(Vec3 from_m, Vec3 to_m) const;

 private:
  struct Side {
    Vec3 outward;
    double offset_m;  // Measured from the island's center.
  };

  std::vector<Side> sides_;
  Vec3 middle_m_;
  double radius_m_ = 0;
  double height_m_;
};

// The border and islands of one match.
struct Chart {
  std::optional<Vec3> corner_m;  // The border's corner toward +X and +Z. An endless sea has none.
  std::vector<Shore> shores;

  // Returns the distance to the nearest shore or border, capped at `enough_m`. It is negative on
  // land and beyond the border.
  double clearance_m(Vec3 point_m, double enough_m) const;
};

}  // namespace broadside::bots
