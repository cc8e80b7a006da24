#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "armor_meshes/exact_mesh.hpp"

namespace broadside {

// Asks a mesh for crossings, on a budget in step with its size. Among long slivers or heaped faces
// one segment can cost as much as the whole mesh, and a search that went on would be quadratic.
class Probe {
 public:
  explicit Probe(const ExactMesh& mesh) : mesh_(mesh) {}

  // The answer lasts until the next question.
  const std::vector<Crossing>& crossings(const Segment& segment) {
    spent_ += mesh_.find_crossings(segment, found_);
    spent_ += cost_of_crossing * found_.size();
    ++questions_;
    return found_;
  }

  // The budget is earned by the question, so that a hopeless search ends early.
  bool is_spent() const {
    return spent_ > budget_base + std::min<std::uint64_t>(budget_per_question * questions_,
                                                          budget_per_triangle * mesh_.size());
  }

 private:
  // All in tests of one triangle.
  static constexpr std::uint64_t budget_base = 30'000'000;
  static constexpr std::uint64_t budget_per_triangle = 50;
  static constexpr std::uint64_t budget_per_question = 1000;
  static constexpr std::uint64_t cost_of_crossing = 8;

  const ExactMesh& mesh_;
  std::uint64_t questions_ = 0;
  std::uint64_t spent_ = 0;
  std::vector<Crossing> found_;
};

}  // namespace broadside
