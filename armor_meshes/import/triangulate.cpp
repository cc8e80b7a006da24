// Triangulates by ear clipping, in integers so that every test is exact.
//
// Whatever ears are cut, their signed areas add up to the polygon's at every point. So as long as
// none is cut that winds backward, they cover the polygon and nothing else: a wrong choice can end
// in a refusal, but never in a wrong shape.

#include "armor_meshes/import/triangulate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

#include "armor_meshes/import/plane_points.hpp"

namespace broadside {
namespace {

// Exporters round coordinates, so what is thinner than this share of a polygon's size is taken to
// have been meant as a straight line.
constexpr double sliver_share = 1e-5;
constexpr auto sliver_height = static_cast<std::int64_t>(sliver_share * PlanePoint::reach);

// Rounding can make small self-intersections in an outline. Removing each takes a pass over the
// outline, so their number is limited.
constexpr int self_crossings_max = 100;

// Most polygons are quads that can be split from the first corner, as modeling tools show them.
bool splits_from_first_corner(std::span<const Vec3> quad) {
  const Vec3 diagonal = quad[2] - quad[0];
  const Vec3 first = cross(quad[1] - quad[0], diagonal);
  const Vec3 second = cross(diagonal, quad[3] - quad[0]);
  return dot(first, second) > 0 &&
         std::min(length(first), length(second)) > sliver_share * dot(diagonal, diagonal);
}

// The corners as seen from the first, scaled to lie within 1 of it.
std::vector<Vec3> normalized(std::span<const Vec3> outline) {
  double size = std::numeric_limits<double>::min();
  for (const Vec3 corner : outline) size = std::max(size, length(corner - outline[0]));
  int exponent = 0;
  std::frexp(size, &exponent);
  std::vector<Vec3> corners;
  corners.reserve(outline.size());
  // A power of two keeps straight lines exactly straight.
  for (const Vec3 corner : outline)
    corners.push_back((corner - outline[0]) / std::ldexp(1, exponent));
  return corners;
}

Vec3 facing(std::span<const Vec3> corners) {
  const Vec3 farthest = std::ranges::max(corners, {}, [](Vec3 corner) { return length(corner); });
  Vec3 sum;
  Vec3 largest;
  for (std::size_t index = 1; index < corners.size(); ++index) {
    sum = sum + cross(corners[index - 1], corners[index]);
    const Vec3 area = cross(farthest, corners[index]);
    if (dot(area, area) > dot(largest, largest)) largest = area;
  }
  // Where the areas cancel, as in a bow tie, their sum points anywhere.
  if (length(sum) > 1e-3 * length(largest)) return direction(sum);
  return direction(dot(sum, largest) < 0 ? -largest : largest);
}

// Projects the outline onto its own plane, with counterclockwise winding.
std::vector<PlanePoint> flattened(std::span<const Vec3> outline) {
  const std::vector<Vec3> corners = normalized(outline);
  const Vec3 normal = facing(corners);
  const Vec3 right =
      direction(cross(std::abs(normal.x) < 0.5 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}, normal));
  const Vec3 up = cross(normal, right);
  std::vector<PlanePoint> points;
  points.reserve(corners.size());
  for (const Vec3 corner : corners) {
    points.push_back({std::llround(dot(corner, right) * PlanePoint::reach),
                      std::llround(dot(corner, up) * PlanePoint::reach)});
  }
  return points;
}

class EarClipper {
 public:
  explicit EarClipper(std::span<const Vec3> outline)
      : outline_(outline), points_(flattened(outline)), tree_(points_), left_(outline.size()) {
    const auto count = static_cast<std::uint32_t>(outline.size());
    for (std::uint32_t index = 0; index < count; ++index) {
      corners_.push_back({(index + count - 1) % count, (index + 1) % count});
    }
  }

  std::optional<std::vector<CornerTriple>> run() && {
    clip_ears(sliver_height);
    for (int self_crossings = 0; left_ > 2;) {
      if (clip_ears(0)) continue;
      if (++self_crossings > self_crossings_max || !clip_sliver()) return std::nullopt;
    }
    return std::move(triangles_);
  }

 private:
  struct Corner {
    std::uint32_t before;
    std::uint32_t after;
    double score = 0;  // The most recent score.
    bool clipped = false;
  };

  std::array<PlanePoint, 3> ear_at(std::uint32_t tip) const {
    return {points_[corners_[tip].before], points_[tip], points_[corners_[tip].after]};
  }

  // Clips the best ear until there is none. With a margin, an ear must stay that far clear of
  // other corners, so that no sliver is left behind it. Returns whether any was clipped.
  bool clip_ears(std::int64_t margin) {
    std::set<std::pair<double, std::uint32_t>> candidates;
    const auto rescore = [&](std::uint32_t tip) {
      candidates.erase({-corners_[tip].score, tip});
      corners_[tip].score = score(tip, margin);
      if (corners_[tip].score > 0) candidates.emplace(-corners_[tip].score, tip);
    };
    for (std::uint32_t tip = 0; tip < corners_.size(); ++tip) {
      if (!corners_[tip].clipped) rescore(tip);
    }
    const std::size_t left_at_start = left_;
    while (left_ > 2 && !candidates.empty()) {
      const std::uint32_t tip = candidates.extract(candidates.begin()).value().second;
      if (corners_[tip].score != spike_score && is_blocked(tip, margin)) continue;
      clip(tip);
      rescore(corners_[tip].before);
      rescore(corners_[tip].after);
    }
    return left_ < left_at_start;
  }

  // Scores an ear: the closer to equilateral, the higher. A corner that is not an ear scores 0.
  double score(std::uint32_t tip, std::int64_t margin) const {
    const auto [a, b, c] = ear_at(tip);
    const auto area = static_cast<double>(turn(a, b, c));
    const bool doubles_back = (a.x - b.x) * (c.x - b.x) + (a.y - b.y) * (c.y - b.y) >= 0;
    if (area == 0 && doubles_back) return spike_score;
    const double longest = longest_side(tip);
    return area > static_cast<double>(margin) * longest ? area / (longest * longest) : 0;
  }

  double longest_side(std::uint32_t tip) const {
    const auto [a, b, c] = ear_at(tip);
    return std::max({distance(a, b), distance(b, c), distance(c, a)});
  }

  bool is_blocked(std::uint32_t tip, std::int64_t margin) const {
    const auto ear = ear_at(tip);
    return tree_.any_in(ear, margin, [&](std::uint32_t other) {
      const Corner& corner = corners_[other];
      if (corner.clipped || other == tip || corner.before == tip || corner.after == tip)
        return false;
      const PlanePoint point = points_[other];
      const bool on_a_corner = std::ranges::find(ear, point) != ear.end();
      if (!on_a_corner && (margin > 0 || turn(ear[2], ear[0], point) == 0)) return true;
      return enters(ear, point, points_[corner.before]) ||
             enters(ear, point, points_[corner.after]);
    });
  }

  // Whether an edge that starts in or on an ear passes through its inside.
  static bool enters(const std::array<PlanePoint, 3>& ear, PlanePoint from, PlanePoint to) {
    for (std::size_t side = 0; side < 3; ++side) {
      const PlanePoint a = ear[side];
      const PlanePoint b = ear[(side + 1) % 3];
      if (turn(a, b, from) == 0 && turn(a, b, to) <= 0) return false;
    }
    return true;
  }

  // Clips the thinnest corner, whichever way it turns, if it is too thin to matter.
  bool clip_sliver() {
    std::pair<double, std::uint32_t> thinnest{std::numeric_limits<double>::infinity(), 0};
    for (std::uint32_t tip = 0; tip < corners_.size(); ++tip) {
      if (corners_[tip].clipped) continue;
      const auto [a, b, c] = ear_at(tip);
      const double height = std::abs(static_cast<double>(turn(a, b, c))) / longest_side(tip);
      thinnest = std::min(thinnest, {height, tip});
    }
    if (thinnest.first > sliver_height) return false;
    clip(thinnest.second);
    return true;
  }

  void clip(std::uint32_t tip) {
    Corner& corner = corners_[tip];
    corners_[corner.before].after = corner.after;
    corners_[corner.after].before = corner.before;
    corner.clipped = true;
    --left_;
    // Any other triangle is kept, even without area, since its edges close the mesh.
    const Vec3 a = outline_[corner.before];
    const Vec3 b = outline_[tip];
    const Vec3 c = outline_[corner.after];
    if (a != b && b != c && c != a) triangles_.push_back({corner.before, tip, corner.after});
  }

  // A repeated corner or a zero-width spike hides which side is inside, so it is clipped first.
  static constexpr double spike_score = 2;

  std::span<const Vec3> outline_;
  std::vector<PlanePoint> points_;
  PlanePointTree tree_;
  std::vector<Corner> corners_;
  std::size_t left_;
  std::vector<CornerTriple> triangles_;
};

}  // namespace

std::optional<std::vector<CornerTriple>> triangulate(std::span<const Vec3> outline) {
  if (outline.size() == 4 && splits_from_first_corner(outline)) {
    return std::vector<CornerTriple>{{0, 1, 2}, {0, 2, 3}};
  }
  return EarClipper(outline).run();
}

}  // namespace broadside
