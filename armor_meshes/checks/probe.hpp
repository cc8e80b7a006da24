#pragma once

#include <cstdint>
#include <vector>

#include "armor_meshes/exact_mesh.hpp"

namespace broadside {

// Asks a mesh for crossings, on a budget in step with its size. Among long slivers or heaped faces
// one segment can cost as much as the whole mesh, and a search that went on would be quadratic.
class Probe {
 public:
  explicit Probe(const ExactMesh& mesh)
      : mesh_(mesh), budget_(budget_base + budget_per_triangle * mesh.size()) {}

  // The answer lasts until the next question.
  const std::vector<Crossing>& crossings(const Segment& segment) {
    spent_ += mesh_.find_crossings(segment, found_);
    spent_ += cost_of_crossing * found_.size();
    return found_;
  }

  bool is_spent() const { return spent_ > budget_; }

 private:
  // All in tests of one triangle.
  static constexpr std::uint64_t budget_base = 30'000'000;
  static constexpr std::uint64_t budget_per_triangle = 50;
  static constexpr std::uint64_t cost_of_crossing = 8;

  const ExactMesh& mesh_;
  std::uint64_t budget_;
  std::uint64_t spent_ = 0;
  std::vector<Crossing> found_;
};

}  // namespace broadside
