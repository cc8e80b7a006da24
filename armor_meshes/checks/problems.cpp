#include "armor_meshes/checks/problems.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace broadside {

void Problems::add(Problem problem) {
  if (!skips(problem.kind)) kinds_[problem.kind].kept.push_back(std::move(problem));
}

void Problems::warn(std::string_view kind, std::string message, std::optional<Vec3> at_m) {
  add({Severity::warning, kind, std::move(message), at_m});
}

bool Problems::skips(std::string_view kind) {
  const auto found = kinds_.find(kind);
  if (found == kinds_.end() || found->second.kept.size() < per_kind_max) return false;
  ++found->second.left_out;
  return true;
}

std::vector<Problem> Problems::list() const {
  std::vector<Problem> all;
  for (const auto& [name, kind] : kinds_) {
    all.insert(all.end(), kind.kept.begin(), kind.kept.end());
    if (kind.left_out == 0) continue;
    all.push_back(
        {all.back().severity, name, fmt::format("and at least {} more like these", kind.left_out)});
  }
  std::ranges::stable_sort(all, {}, &Problem::severity);
  return all;
}

Vec3 rounded_point(Vec3 point_m, double steps_per_m) {
  // Adding zero turns -0 into 0.
  const auto rounded = [&](double value_m) {
    return std::round(value_m * steps_per_m) / steps_per_m + 0.0;
  };
  return {rounded(point_m.x), rounded(point_m.y), rounded(point_m.z)};
}

std::string coordinates(Vec3 point_m) {
  const Vec3 shown_m = rounded_point(point_m, 1e4);
  return fmt::format("({}, {}, {})", shown_m.x, shown_m.y, shown_m.z);
}

}  // namespace broadside
