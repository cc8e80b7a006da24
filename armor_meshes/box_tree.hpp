#pragma once

#include <cstdint>
#include <vector>

#include "armor_meshes/box.hpp"

namespace broadside {

// Finds the segments whose boxes overlap a box.
class BoxTree {
 public:
  struct Item {
    Segment segment;
    std::uint32_t number;

    Box box() const { return bounds_of(segment); }
  };

  explicit BoxTree(std::vector<Item> items);

  // Returns the items in an order that keeps neighbors together.
  const std::vector<Item>& items() const { return items_; }

  // Returns how many boxes it looked at.
  std::size_t find(const Box& box, std::vector<const Item*>& found) const;

  // Those whose boxes come within a margin of a segment on every axis, in the order of `items`.
  void find_near(const Segment& segment, double margin_m, std::vector<const Item*>& found) const;

 private:
  void build(std::size_t node, std::size_t first, std::size_t end);
  std::size_t find(const auto& is_near, std::size_t node, std::size_t first, std::size_t end,
                   std::vector<const Item*>& found) const;

  std::vector<Item> items_;
  std::vector<Box> nodes_;  // Node n has half of its items in 2n + 1, and the rest in 2n + 2.
};

}  // namespace broadside
