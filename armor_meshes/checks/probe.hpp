#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "armor_meshes/exact_mesh.hpp"

namespace broadside {

// Queries a mesh for crossings, within a budget proportional to its size. Among long slivers or
// stacked faces one query can cost as much as the whole mesh, so an unbounded search would be
// quadratic.
class Probe {
 public:
  // A search that makes many queries even of a small mesh may allow for them with `more_budget`.
  explicit Probe(const ExactMesh& mesh, std::uint64_t more_budget = 0)
      : mesh_(mesh), budget_max_(budget_per_triangle * mesh.size() + more_budget) {}

  // The result is valid until the next query.
  const std::vector<Crossing>& crossings(const Segment& segment) {
    spent_ += mesh_.find_crossings(segment, found_);
    spent_ += cost_of_crossing * found_.size();
    ++queries_;
    return found_;
  }

  // A test of what fits along a path makes hundreds of queries near it. That matters only among
  // costly faces, which one query along the path and one around its middle reveal.
  void charge_for_fit(const Segment& path, double caliber_m) {
    std::vector<Crossing> crossed;
    std::vector<std::uint32_t> nearby;
    const Vec3 middle_m = mix(path.from_m, path.to_m, 0.5);
    mesh_.find_near(Box{middle_m, middle_m}.padded(caliber_m), nearby);
    const std::uint64_t cost = mesh_.find_crossings(path, crossed) + nearby.size();
    if (cost > budget_per_query) spent_ += queries_per_fit * cost;
  }

  // The budget grows with each query, so that a search whose queries are all costly ends early.
  bool is_exhausted() const {
    return spent_ > budget_base + std::min(budget_per_query * queries_, budget_max_);
  }

 private:
  // These are in units of one triangle test.
  static constexpr std::uint64_t budget_base = 30'000'000;
  static constexpr std::uint64_t budget_per_triangle = 50;
  static constexpr std::uint64_t budget_per_query = 1000;
  static constexpr std::uint64_t cost_of_crossing = 8;
  static constexpr std::uint64_t queries_per_fit = 300;

  const ExactMesh& mesh_;
  std::uint64_t budget_max_;
  std::uint64_t queries_ = 0;
  std::uint64_t spent_ = 0;
  std::vector<Crossing> found_;
};

}  // namespace broadside
