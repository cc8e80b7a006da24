#include "server/analysis/sweep/painting.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "server/analysis/sweep/shot_simulator.hpp"

namespace broadside {
namespace {

// A shell that lands this far short stops long before it reaches the ship.
constexpr double short_max_m = 2000;

// This limits the number of cells for a ship that looks flat from the gun.
constexpr double cells_across_max = 1024;

Engagement aimed_at_the_waterline(Engagement engagement) {
  engagement.aim_in_ship_m = armor_bounds(engagement.ship()).center_m();
  engagement.aim_in_ship_m.y = 0;
  return engagement;
}

// The smallest grid along these two unit vectors that covers a box.
Painting::Grid grid_over(const Box& box, Vec3 right, Vec3 up) {
  const auto extent_m = [size_m = box.padded(0.01).size_m()](Vec3 axis) {
    return dot(size_m, {std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)});
  };
  const double width_m = extent_m(right);
  const double height_m = extent_m(up);
  const double cell_m = std::max(std::sqrt(width_m * height_m / Painting::cells_wanted),
                                 std::max(width_m, height_m) / cells_across_max);
  const double columns = std::ceil(width_m / cell_m);
  const double rows = std::ceil(height_m / cell_m);
  return {box.center_m() - (right * columns + up * rows) * (cell_m / 2), right * cell_m,
          up * cell_m, static_cast<std::uint32_t>(columns), static_cast<std::uint32_t>(rows)};
}

}  // namespace

Vec3 Painting::Grid::middle_m(std::uint32_t cell) const {
  const std::uint32_t row = cell / columns;
  return corner_m + column_m * (cell % columns + 0.5) + row_m * (row + 0.5);
}

Painting::Painting(Engagement engagement, double range_m, double angle_deg)
    : engagement_(aimed_at_the_waterline(std::move(engagement))),
      angle_deg_(angle_deg),
      ship_(engagement_.target(angle_deg).pose) {
  const AimSolution aim = engagement_.true_shot(range_m);
  launch_ = {Engagement::muzzle_m(range_m), aim.velocity_mps};
  // Copies that were raised at the muzzle would fly through thinner air, and come down meters off.
  const Volley near = ShotSimulator(engagement_).approach({&launch_, 1}, 1);
  if (!near.shells.empty()) launch_ = near.shells.front().leg.start;
  path_ = direction(aim.arrival.velocity_mps);
  const Vec3 right{0, 0, 1};
  grid_ = grid_over(armor_bounds(engagement_.ship()), ship_.turn_to_ship(right),
                    ship_.turn_to_ship(cross(right, path_)));
}

// The unmoved shot comes down at the world's origin.
FlightState Painting::launch_for(std::uint32_t cell) const {
  const Vec3 point_m = ship_.world_from_ship(grid_.middle_m(cell));
  const double slope = std::max(-path_.y / path_.x, 1e-9);
  const double above_m = point_m.y + point_m.x * slope;
  const Vec3 shift_m = above_m >= 0 ? Vec3{0, above_m, point_m.z}
                                    : Vec3{std::max(above_m / slope, -short_max_m), 0, point_m.z};
  return {launch_.position_m + shift_m, launch_.velocity_mps};
}

std::vector<ShotOutcome> Painting::paint(std::uint32_t first_cell, std::uint32_t count) const {
  std::vector<FlightState> launches;
  launches.reserve(count);
  for (std::uint32_t i = 0; i < count; ++i) launches.push_back(launch_for(first_cell + i));

  const ShotSimulator simulator(engagement_);
  const Volley volley = simulator.approach(launches, 1);
  PlacedTarget target = simulator.place_target(angle_deg_);
  std::vector<ShotOutcome> outcomes(count, ShotOutcome::miss);
  for (Shell shell : volley.shells) {
    ShotOutcome& outcome = outcomes[std::exchange(shell.id, 1) - 1];
    outcome = outcome_of(simulator.finish(shell, volley.tick, target));
  }
  return outcomes;
}

}  // namespace broadside
