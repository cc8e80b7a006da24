#pragma once

#include <vector>

#include "server/analysis/sweep/sweep.hpp"

namespace broadside {

// Maps the outcomes of shots over a ship, on a grid perpendicular to the shell's path with one shot
// through each cell. The shots are copies of the one that lands amidships at the waterline, moved
// sideways and up or back. Each uses the random numbers of a battle's first shell.
class Painting {
 public:
  // The grid has about this many cells, whatever the ship's size.
  static constexpr double cells_wanted = 24'000;

  // The grid is in the ship's frame. Cells count from the lower left corner, row by row.
  struct Grid {
    Vec3 corner_m;
    Vec3 column_m;
    Vec3 row_m;
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;

    std::uint32_t cells() const { return columns * rows; }
    Vec3 middle_m(std::uint32_t cell) const;
  };

  // It ignores the engagement's aim point. Throws InputError if the range is out of reach.
  Painting(Engagement engagement, double range_m, double angle_deg);

  const Grid& grid() const { return grid_; }

  std::vector<ShotOutcome> paint(std::uint32_t first_cell, std::uint32_t count) const;

 private:
  FlightState launch_for(std::uint32_t cell) const;

  Engagement engagement_;
  double angle_deg_;
  CoordinateFrame ship_;
  FlightState launch_;  // The unmoved shot, just short of the ship.
  Vec3 path_;           // The unit vector along which it arrives, in the world.
  Grid grid_;
};

}  // namespace broadside
