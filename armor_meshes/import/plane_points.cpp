#include "armor_meshes/import/plane_points.hpp"

#include <algorithm>
#include <cmath>

namespace broadside {

double distance(PlanePoint a, PlanePoint b) {
  return std::sqrt(static_cast<double>((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y)));
}

// A triangle with a margin round it.
class PlanePointTree::Region {
 public:
  Region(const std::array<PlanePoint, 3>& corners, std::int64_t margin) : corners_(corners) {
    const auto [a, b, c] = corners;
    min_ = {std::min({a.x, b.x, c.x}) - margin, std::min({a.y, b.y, c.y}) - margin};
    max_ = {std::max({a.x, b.x, c.x}) + margin, std::max({a.y, b.y, c.y}) + margin};
    for (std::size_t side = 0; side < 3; ++side) {
      const double side_length = distance(corners[side], corners[(side + 1) % 3]);
      turn_min_[side] = -margin * static_cast<std::int64_t>(side_length);
    }
  }

  bool meets_box(PlanePoint min, PlanePoint max) const {
    if (max.x < min_.x || min.x > max_.x || max.y < min_.y || min.y > max_.y) return false;
    for (std::size_t side = 0; side < 3; ++side) {
      const PlanePoint from = corners_[side];
      const PlanePoint to = corners_[(side + 1) % 3];
      const PlanePoint leftmost{to.y > from.y ? min.x : max.x, to.x > from.x ? max.y : min.y};
      if (turn(from, to, leftmost) < turn_min_[side]) return false;
    }
    return true;
  }

 private:
  std::array<PlanePoint, 3> corners_;
  std::array<std::int64_t, 3> turn_min_{};
  PlanePoint min_;
  PlanePoint max_;
};

PlanePointTree::PlanePointTree(std::span<const PlanePoint> points) {
  nodes_.reserve(points.size());
  for (std::uint32_t index = 0; index < points.size(); ++index) {
    nodes_.push_back({points[index], index});
  }
  arrange(nodes_);
}

bool PlanePointTree::any_in(const std::array<PlanePoint, 3>& triangle, std::int64_t margin,
                            const Test& test) const {
  return search(nodes_, Region(triangle, margin), test);
}

void PlanePointTree::arrange(std::span<Node> nodes) {
  if (nodes.empty()) return;
  PlanePoint min = nodes.front().point;
  PlanePoint max = min;
  for (const Node& node : nodes) {
    min = {std::min(min.x, node.point.x), std::min(min.y, node.point.y)};
    max = {std::max(max.x, node.point.x), std::max(max.y, node.point.y)};
  }
  const auto axis = max.x - min.x > max.y - min.y ? &PlanePoint::x : &PlanePoint::y;
  const std::size_t middle = nodes.size() / 2;
  std::nth_element(nodes.begin(), nodes.begin() + static_cast<std::ptrdiff_t>(middle), nodes.end(),
                   [axis](const Node& a, const Node& b) { return a.point.*axis < b.point.*axis; });
  nodes[middle].min = min;
  nodes[middle].max = max;
  arrange(nodes.first(middle));
  arrange(nodes.subspan(middle + 1));
}

bool PlanePointTree::search(std::span<const Node> nodes, const Region& region, const Test& test) {
  if (nodes.empty()) return false;
  const std::size_t middle = nodes.size() / 2;
  const Node& root = nodes[middle];
  if (!region.meets_box(root.min, root.max)) return false;
  return (region.meets_box(root.point, root.point) && test(root.index)) ||
         search(nodes.first(middle), region, test) ||
         search(nodes.subspan(middle + 1), region, test);
}

}  // namespace broadside
