#include "server/content/ships/holes.hpp"

#include <map>

#include "armor_meshes/checks/topology.hpp"

namespace broadside {
namespace {

// Returns the open edges around each hole. Holes that share a vertex count as one.
std::map<std::uint32_t, std::vector<Segment>> find_rims(const Topology& topology) {
  std::vector<Side> open;
  DisjointSets joined(topology.vertex_count());
  topology.for_each_edge([&](std::span<const Side> sides) {
    if (sides.size() % 2 == 0) return;
    open.push_back(sides.front());
    joined.join(sides.front().low, sides.front().high);
  });
  std::map<std::uint32_t, std::vector<Segment>> rims;
  for (const Side& side : open) rims[joined.root(side.low)].push_back(topology.segment(side));
  return rims;
}

double area_m2(std::span<const Triangle> triangles) {
  double sum_m2 = 0;
  for (const Triangle& triangle : triangles) sum_m2 += length(area_vector_m2(triangle));
  return sum_m2;
}

// An even number of open edges meet at each vertex, so the fan leaves no edge open.
std::vector<Triangle> fan_over(std::span<const Segment> rim) {
  Vec3 sum_m;
  for (const Segment& edge : rim) sum_m = sum_m + edge.from_m + edge.to_m;
  const Vec3 middle_m = sum_m / (2 * static_cast<double>(rim.size()));
  std::vector<Triangle> fan;
  for (const Segment& edge : rim) fan.push_back({{middle_m, edge.from_m, edge.to_m}});
  return fan;
}

}  // namespace

std::optional<ClosedHoles> close_small_holes(std::vector<Triangle>& triangles) {
  ClosedHoles holes;
  std::vector<Triangle> patches;
  double largest_m2 = -1;
  for (const auto& [vertex, rim] : find_rims(Topology(ExactMesh(triangles)))) {
    const std::vector<Triangle> fan = fan_over(rim);
    patches.insert(patches.end(), fan.begin(), fan.end());
    const double fan_m2 = area_m2(fan);
    ++holes.count;
    holes.area_m2 += fan_m2;
    if (fan_m2 > largest_m2) holes.largest_at_m = fan.front().corners_m[0];
    largest_m2 = std::max(largest_m2, fan_m2);
  }
  if (holes.count == 0 || holes.area_m2 > small_holes_share * area_m2(triangles))
    return std::nullopt;
  triangles.insert(triangles.end(), patches.begin(), patches.end());
  return holes;
}

}  // namespace broadside
