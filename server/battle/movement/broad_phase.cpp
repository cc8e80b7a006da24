#include "server/battle/movement/broad_phase.hpp"

namespace broadside {
namespace {

constexpr double padding_m = 20;  // A ship sails this far in about a second.

bool touch(const Disc& a, const Disc& b) {
  return level_length(b.center_m - a.center_m) <= a.radius_m + b.radius_m;
}

// The centimeter covers rounding.
bool is_inside(const Disc& inner, const Disc& outer) {
  return level_length(inner.center_m - outer.center_m) + inner.radius_m + 0.01 < outer.radius_m;
}

}  // namespace

std::span<const BroadPhase::Pair> BroadPhase::touching(std::span<const Disc> discs) {
  pairs_tested_ = 0;
  has_new_padded_discs_ = !std::ranges::equal(discs, padded_, is_inside);
  if (has_new_padded_discs_) {
    padded_.assign(discs.begin(), discs.end());
    for (Disc& disc : padded_) disc.radius_m += padding_m;
    find_candidates();
  }
  pairs_.clear();
  for (const auto& [first, second] : candidates_) {
    if (touch(discs[first], discs[second])) pairs_.emplace_back(first, second);
  }
  return pairs_;
}

void BroadPhase::find_candidates() {
  double radius_max_m = 1;
  for (const Disc& disc : padded_) radius_max_m = std::max(radius_max_m, disc.radius_m);
  grid_.reset(4 * radius_max_m);
  for (std::uint32_t i = 0; i < padded_.size(); ++i) grid_.add(padded_[i].center_m, i);
  grid_.sort();

  candidates_.clear();
  for (std::uint32_t i = 0; i < padded_.size(); ++i) {
    const Disc& disc = padded_[i];
    grid_.any_near(disc.center_m, disc.radius_m + radius_max_m, [&](std::uint32_t other) {
      if (other <= i) return false;
      ++pairs_tested_;
      if (touch(disc, padded_[other])) candidates_.emplace_back(i, other);
      return false;
    });
  }
  std::ranges::sort(candidates_);
}

}  // namespace broadside
