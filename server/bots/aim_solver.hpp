#pragma once

#include <optional>
#include <vector>

#include "ballistics/shell_model.hpp"
#include "server/bots/world_view.hpp"

namespace broadside::bots {

// Works out where one type of shell must be aimed, and whether it would get there. It reads a range
// table, whose rows it computes when it first needs them.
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

  // Where the target will be when the shells get there, if it goes on as it does. None if that is
  // out of range.
  std::optional<Vec3> lead(Vec3 from_m, const ObservedShip& target);

  // Whether the arc to a point that `lead` gave passes over every island and all but enemy ships.
  bool is_clear(const WorldView& world, Vec3 aim_point_m);

 private:
  struct Row {
    bool in_range = true;
    double flight_s = 0;  // In match time.
    double rise = 0;      // The arc's slope above its chord, at the muzzle.
    double fall = 0;      // The same, below it, on arrival.
  };

  Row row(std::size_t index);
  Row at_range(double range_m);

  GunSpec spec_;
  std::vector<std::optional<Row>> rows_;
};

// Whether armor-piercing shells of this caliber would do more to the target than high explosive.
bool calls_for_piercing(double caliber_mm, double reach_m, Vec3 from_m, const ObservedShip& target);

}  // namespace broadside::bots
