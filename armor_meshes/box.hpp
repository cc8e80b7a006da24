#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "ballistics/vec3.hpp"

namespace broadside {

struct Segment {
  Vec3 from_m;
  Vec3 to_m;
};

// An interval of a segment, as fractions of its length.
struct Stretch {
  double from;
  double to;
};

// An axis-aligned box. It starts empty.
struct Box {
  static constexpr double endless = std::numeric_limits<double>::infinity();

  Vec3 min_m{endless, endless, endless};
  Vec3 max_m{-endless, -endless, -endless};

  void add(Vec3 point_m) {
    min_m = {std::min(min_m.x, point_m.x), std::min(min_m.y, point_m.y),
             std::min(min_m.z, point_m.z)};
    max_m = {std::max(max_m.x, point_m.x), std::max(max_m.y, point_m.y),
             std::max(max_m.z, point_m.z)};
  }

  Vec3 size_m() const { return max_m - min_m; }
  Vec3 center_m() const { return (min_m + max_m) * 0.5; }

  Box padded(double margin_m) const {
    const Vec3 margin{margin_m, margin_m, margin_m};
    return {min_m - margin, max_m + margin};
  }

  bool holds(Vec3 point_m) const { return overlaps({point_m, point_m}); }

  bool overlaps(const Box& other) const {
    // One branch is far easier to predict than six.
    const Vec3 below_m = min_m - other.max_m;
    const Vec3 above_m = other.min_m - max_m;
    return std::max(std::max(std::max(below_m.x, above_m.x), std::max(below_m.y, above_m.y)),
                    std::max(below_m.z, above_m.z)) <= 0;
  }

  // Returns the interval of a segment that is inside the box. An end that is inside gives exactly 0
  // or 1.
  std::optional<Stretch> clip(const Segment& segment) const {
    if (min_m.x > max_m.x) return std::nullopt;
    Stretch inside{0, 1};
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
      const double from = segment.from_m.*axis;
      const double run = segment.to_m.*axis - from;
      if (run == 0) {
        if (from < min_m.*axis || from > max_m.*axis) return std::nullopt;
        continue;
      }
      const double at_min = (min_m.*axis - from) / run;
      const double at_max = (max_m.*axis - from) / run;
      inside.from = std::max(inside.from, std::min(at_min, at_max));
      inside.to = std::min(inside.to, std::max(at_min, at_max));
    }
    if (inside.from > inside.to) return std::nullopt;
    return inside;
  }
};

inline Box bounds_of(const Segment& segment) {
  Box box{segment.from_m, segment.from_m};
  box.add(segment.to_m);
  return box;
}

// Returns the box that bounds both. Either may be empty.
inline Box joined(Box box, const Box& other) {
  if (other.min_m.x > other.max_m.x) return box;
  box.add(other.min_m);
  box.add(other.max_m);
  return box;
}

// Returns the intersection of two boxes that overlap.
inline Box shared(const Box& a, const Box& b) {
  return {{std::max(a.min_m.x, b.min_m.x), std::max(a.min_m.y, b.min_m.y),
           std::max(a.min_m.z, b.min_m.z)},
          {std::min(a.max_m.x, b.max_m.x), std::min(a.max_m.y, b.max_m.y),
           std::min(a.max_m.z, b.max_m.z)}};
}

// Returns the distance from the origin to the farthest corner, or 0 for an empty box.
inline double radius_m(const Box& box) {
  const auto [low, high] = box;
  if (low.x > high.x) return 0;
  return length({std::max(-low.x, high.x), std::max(-low.y, high.y), std::max(-low.z, high.z)});
}

}  // namespace broadside
