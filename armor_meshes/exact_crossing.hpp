#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>

// Finds whether and where a segment crosses a triangle, in integers and so without any rounding.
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

// A crossing lies at the fraction before / across of its segment.
struct ExactCrossing {
  Wide before;   // From 0 to `across`.
  Wide across;   // Above 0.
  Point normal;  // On the side that the segment comes from.
  bool from_front;
};

// Whether the line from the origin along `run` passes all three edges on the same side.
constexpr bool line_meets_triangle(Point run, Point a, Point b, Point c) {
  // Each is run · (one corner × the next). Most triangles are ruled out by one branch on all three,
  // which is far easier to predict than a branch on each.
  const Point past_a = cross(run, a);
  const std::array volumes{dot(past_a, b), dot(cross(run, b), c), -dot(past_a, c)};
  const Wide any_negative = volumes[0] | volumes[1] | volumes[2];
  const Wide any_positive = -volumes[0] | -volumes[1] | -volumes[2];
  if ((any_negative & any_positive) < 0) return false;

  const auto side = [&](Wide volume, Point edge) {
    if (volume == 0) return leading_sign(cross(edge, run));  // Still 0 if they are parallel.
    return volume > 0 ? 1 : -1;
  };
  const int first = side(volumes[0], a - b);
  return first != 0 && side(volumes[1], b - c) == first && side(volumes[2], c - a) == first;
}

// The segment starts at the origin, and the corners are given from there.
constexpr std::optional<ExactCrossing> cross_plane(Point run, Point a, Point b, Point c) {
  const Point normal = cross(b - a, c - a);
  const Wide start_height = -dot(normal, a);
  const Wide end_height = start_height + dot(normal, run);
  const auto is_above = [&](Wide height) {
    return height == 0 ? leading_sign(normal) > 0 : height > 0;
  };
  if (is_above(start_height) == is_above(end_height)) return std::nullopt;
  if (is_above(start_height))
    return ExactCrossing{start_height, start_height - end_height, normal, true};
  return ExactCrossing{-start_height, end_height - start_height, Point{} - normal, false};
}

constexpr std::optional<ExactCrossing> find_crossing(Point run, Point a, Point b, Point c) {
  return line_meets_triangle(run, a, b, c) ? cross_plane(run, a, b, c) : std::nullopt;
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
constexpr std::strong_ordering order(const ExactCrossing& a, const ExactCrossing& b) {
  return full_product(a.before, b.across) <=> full_product(b.before, a.across);
}

}  // namespace broadside::exact
