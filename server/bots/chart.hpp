#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ballistics/vec3.hpp"

namespace broadside::bots {

// An island as a player knows it: a convex outline, all of it as high as the peak.
class Shore {
 public:
  // The shares of a segment between which it is over the island.
  struct OverlandSpan {
    double enters;
    double leaves;
  };

  // The corners may go either way round.
  Shore(std::span<const Vec3> corners_m, double height_m);

  double height_m() const { return height_m_; }

  // How far off the shore a point is, or less off a corner. Inside, it is negative.
  double clearance_m(Vec3 point_m) const;

  // Quick, and true whenever the shore is within the distance.
  bool may_be_within(Vec3 point_m, double distance_m) const;

  std::optional<OverlandSpan> overland_span(Vec3 from_m, Vec3 to_m) const;

 private:
  struct Side {
    Vec3 outward;
    double offset_m;  // From the middle.
  };

  std::vector<Side> sides_;
  Vec3 middle_m_;
  double radius_m_ = 0;
  double height_m_;
};

// The sea of one match.
struct Chart {
  std::optional<Vec3> corner_m;  // Of the border, toward +X and +Z. An endless sea has none.
  std::vector<Shore> shores;

  // The distance to the nearest shore or border, but no more than `enough_m`. On land and beyond
  // the border it is negative.
  double clearance_m(Vec3 point_m, double enough_m) const;
};

}  // namespace broadside::bots
