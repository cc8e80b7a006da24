#include "armor_meshes/box_tree.hpp"

#include <algorithm>

namespace broadside {
namespace {

constexpr std::size_t leaf_items_max = 8;

}  // namespace

BoxTree::BoxTree(std::vector<Item> items) : items_(std::move(items)) { build(0, 0, items_.size()); }

void BoxTree::build(std::size_t node, std::size_t first, std::size_t end) {
  Box bounds;
  Box middles;
  for (std::size_t i = first; i < end; ++i) {
    const auto& [from_m, to_m] = items_[i].segment;
    bounds.add(from_m);
    bounds.add(to_m);
    middles.add((from_m + to_m) / 2);
  }
  if (nodes_.size() <= node) nodes_.resize(node + 1);
  nodes_[node] = bounds;
  if (end - first <= leaf_items_max) return;

  const Vec3 size_m = middles.size_m();
  const auto axis = std::max({&Vec3::x, &Vec3::y, &Vec3::z},
                             [&](auto a, auto b) { return size_m.*a < size_m.*b; });
  const std::size_t half = (first + end) / 2;
  std::ranges::nth_element(
      items_.data() + first, items_.data() + half, items_.data() + end, {},
      [axis](const Item& item) { return item.segment.from_m.*axis + item.segment.to_m.*axis; });
  build(2 * node + 1, first, half);
  build(2 * node + 2, half, end);
}

std::size_t BoxTree::find(const auto& is_near, std::size_t node, std::size_t first, std::size_t end,
                          std::vector<const Item*>& found) const {
  if (!is_near(nodes_[node])) return 1;
  if (end - first > leaf_items_max) {
    const std::size_t half = (first + end) / 2;
    const std::size_t looked_at = find(is_near, 2 * node + 1, first, half, found);
    return 1 + looked_at + find(is_near, 2 * node + 2, half, end, found);
  }
  for (std::size_t i = first; i < end; ++i) {
    if (is_near(items_[i].box())) found.push_back(&items_[i]);
  }
  return 1 + end - first;
}

std::size_t BoxTree::find(const Box& box, std::vector<const Item*>& found) const {
  found.clear();
  return find([&](const Box& other) { return other.overlaps(box); }, 0, 0, items_.size(), found);
}

void BoxTree::find_near(const Segment& segment, double margin_m,
                        std::vector<const Item*>& found) const {
  found.clear();
  // By separating axes: the three of the box, and their products with the segment.
  const Vec3 middle_m = (segment.from_m + segment.to_m) / 2;
  const Vec3 half_m = segment.to_m - middle_m;
  const Vec3 reach_m{std::abs(half_m.x), std::abs(half_m.y), std::abs(half_m.z)};
  const Box around = bounds_of(segment).padded(margin_m);
  const auto is_near = [&](const Box& box) {
    if (!box.overlaps(around)) return false;
    const Vec3 size_m = box.padded(margin_m).size_m() / 2;
    const Vec3 swept = cross(half_m, box.center_m() - middle_m);
    return std::abs(swept.x) <= size_m.y * reach_m.z + size_m.z * reach_m.y &&
           std::abs(swept.y) <= size_m.z * reach_m.x + size_m.x * reach_m.z &&
           std::abs(swept.z) <= size_m.x * reach_m.y + size_m.y * reach_m.x;
  };
  find(is_near, 0, 0, items_.size(), found);
}

}  // namespace broadside
