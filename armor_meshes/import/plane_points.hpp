#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace broadside {

// A point in a plane. With coordinates within `reach`, every product below is exact.
struct PlanePoint {
  static constexpr std::int64_t reach = 1 << 29;

  std::int64_t x = 0;
  std::int64_t y = 0;

  bool operator==(const PlanePoint&) const = default;
};

// Twice the area of abc: positive if c is to the left of the line from a to b.
constexpr std::int64_t turn(PlanePoint a, PlanePoint b, PlanePoint c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

double distance(PlanePoint a, PlanePoint b);

// A k-d tree, to find the points in a triangle without looking at all the others.
class PlanePointTree {
 public:
  using Test = std::function<bool(std::uint32_t index)>;

  explicit PlanePointTree(std::span<const PlanePoint> points);

  // Whether `test` holds for any point that is in the counterclockwise triangle, on it, or no
  // further than `margin` beyond its sides.
  bool any_in(const std::array<PlanePoint, 3>& triangle, std::int64_t margin,
              const Test& test) const;

 private:
  // The middle node of any range is the root of that range.
  struct Node {
    PlanePoint point;
    std::uint32_t index;
    PlanePoint min;  // These bound the whole range.
    PlanePoint max;
  };
  class Region;

  static void arrange(std::span<Node> nodes);
  static bool search(std::span<const Node> nodes, const Region& region, const Test& test);

  std::vector<Node> nodes_;
};

}  // namespace broadside
