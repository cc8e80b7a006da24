#pragma once

#include <optional>
#include <vector>

#include "ballistics/shell_model.hpp"
#include "server/bots/perception/world_view.hpp"

namespace broadside::bots {

// Computes where to aim one type of shell, and whether its path is clear. It interpolates in a
// range table whose rows are computed on demand.
class AimSolver {
 public:
  struct GunSpec {
    FlightModel flight;
    double muzzle_speed_mps;
    double muzzle_height_m;
    double range_max_m;
    double time_scale;
  };

  explicit AimSolver(const GunSpec& spec);

  // Predicts the target's position when the shells arrive, assuming constant speed and turn rate.
  // Returns nothing if that is out of range.
  std::optional<Vec3> lead(Vec3 from_m, const ObservedShip& target);

  // Returns whether the arc to a point from `lead` clears all islands, friends and neutral ships.
  bool is_clear(const WorldView& world, Vec3 aim_point_m);

 private:
  struct Row {
    bool in_range = true;
    double flight_s = 0;  // Measured in match time.
    double rise = 0;      // The arc's slope above its chord, at the muzzle.
    double fall = 0;      // The arc's slope below its chord, on arrival.
  };

  Row row(std::size_t index);
  Row at_range(double range_m);

  GunSpec spec_;
  std::vector<std::optional<Row>> rows_;
};

// Returns 1 for a ship that shows its whole side to a point, and 0 for one that is end on.
double side_shown_share(Vec3 from_m, const ObservedShip& target);

// Whether armor-piercing shells of this caliber would do more to the target than high explosive.
bool prefers_ap(double caliber_mm, Vec3 from_m, const ObservedShip& target);

}  // namespace broadside::bots
