#include "server/bots/tactics/search.hpp"

#include <algorithm>

namespace broadside::bots {
namespace {

constexpr int squares_across = 6;
constexpr Vec3 endless_sea_corner_m{15000, 0, 15000};
constexpr double arrived_m = 2000;

// A bot travels this much farther for each second longer that a square has gone unsearched.
constexpr double staleness_m_per_s = 50;

}  // namespace

Search::Search(const Chart& chart) {
  const Vec3 corner_m = chart.corner_m.value_or(endless_sea_corner_m);
  const Vec3 step_m = corner_m * (2.0 / squares_across);
  square_m_ = std::max(step_m.x, step_m.z);
  for (int column = 0; column < squares_across; ++column) {
    for (int row = 0; row < squares_across; ++row) {
      const Vec3 middle_m = Vec3{step_m.x * (column + 0.5), 0, step_m.z * (row + 0.5)} - corner_m;
      if (chart.clearance_m(middle_m, 1) > 0) squares_.push_back({middle_m});
    }
  }
}

Vec3 Search::goal_m(const WorldView& world) {
  const auto range_m = [&](const auto& entry) { return world.range_m(entry.second.position_m); };
  if (!world.last_sightings.empty()) {
    return std::ranges::min_element(world.last_sightings, {}, range_m)->second.position_m;
  }
  const double inland_m = -world.chart->clearance_m({}, 0);
  middle_searched_ = middle_searched_ || world.team_is_within({}, arrived_m + inland_m);
  return middle_searched_ && !squares_.empty() ? sweep(world) : Vec3{};
}

Vec3 Search::sweep(const WorldView& world) {
  for (Square& square : squares_) {
    if (world.team_is_within(square.middle_m, square_m_ / 2)) square.searched_s = world.time_s;
  }
  if (!square_ || squares_[*square_].searched_s == world.time_s) {
    const auto cost_m = [&](const Square& square) {
      return world.range_m(square.middle_m) + level_length(square.middle_m) +
             square.searched_s * staleness_m_per_s;
    };
    square_ = std::ranges::min_element(squares_, {}, cost_m) - squares_.begin();
  }
  return squares_[*square_].middle_m;
}

}  // namespace broadside::bots
