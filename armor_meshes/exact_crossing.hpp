#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>

// Whether and where a segment crosses a triangle, in whole numbers and so without any rounding.
//
// Where a sign comes out as zero, it is taken as if the segment were shifted by (ε, ε², ε³). That
// one rule serves edges, vertices and segments that end on a triangle, so they all agree.
namespace broadside::exact {

// A point or a vector in units of the grid. No two points may differ by 2³⁰ on any axis: then cross
// products fit 64 bits, and their dot products 128.
struct Point {
  std::int64_t x;
  std::int64_t y;
  std::int64_t z;

  bool operator==(const Point&) const = default;
};

using Wide = __int128_t;

constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }

constexpr Point cross(Point a, Point b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

constexpr Wide dot(Point a, Point b) { return Wide{a.x} * b.x + Wide{a.y} * b.y + Wide{a.z} * b.z; }

// The sign of the first component that is not zero.
constexpr int leading_sign(Point a) {
  const std::int64_t first = a.x != 0 ? a.x : a.y != 0 ? a.y : a.z;
  return static_cast<int>(first > 0) - static_cast<int>(first < 0);
}

// A crossing lies at the share before / across of its segment.
struct Crossing {
  Wide before;   // From 0 to `across`.
  Wide across;   // Above 0.
  Point normal;  // On the side that the segment comes from.
  bool from_front;
};

// Which way a line from the origin along `run` passes the edge from a to b; 0 if they are parallel.
constexpr int side_of_edge(Point run, Point a, Point b) {
  const Wide volume = dot(run, cross(a, b));
  if (volume == 0) return leading_sign(cross(a - b, run));
  return volume > 0 ? 1 : -1;
}

// The segment starts at the origin, and the corners are given from there.
constexpr std::optional<Crossing> find_crossing(Point run, Point a, Point b, Point c) {
  const int side = side_of_edge(run, a, b);
  if (side == 0 || side_of_edge(run, b, c) != side || side_of_edge(run, c, a) != side) {
    return std::nullopt;
  }
  const Point normal = cross(b - a, c - a);
  const Wide start_height = -dot(normal, a);
  const Wide end_height = start_height + dot(normal, run);
  const auto is_above = [&](Wide height) {
    return height == 0 ? leading_sign(normal) > 0 : height > 0;
  };
  if (is_above(start_height) == is_above(end_height)) return std::nullopt;
  if (is_above(start_height))
    return Crossing{start_height, start_height - end_height, normal, true};
  return Crossing{-start_height, end_height - start_height, Point{} - normal, false};
}

// The product of two numbers that are not negative, as its high and low 128 bits.
constexpr std::array<__uint128_t, 2> full_product(Wide a, Wide b) {
  const auto low = [](__uint128_t n) { return __uint128_t{static_cast<std::uint64_t>(n)}; };
  const auto high = [](__uint128_t n) { return n >> 64; };
  const __uint128_t bottom = low(a) * low(b);
  const __uint128_t middle = high(a) * low(b) + low(a) * high(b) + high(bottom);
  return {high(a) * high(b) + high(middle), middle << 64 | low(bottom)};
}

// Which of two crossings of one segment comes first.
constexpr std::strong_ordering order(const Crossing& a, const Crossing& b) {
  return full_product(a.before, b.across) <=> full_product(b.before, a.across);
}

}  // namespace broadside::exact
