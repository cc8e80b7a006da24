#include "server/analysis/shot/engagement.hpp"

#include <fmt/core.h>

#include "ballistics/math.hpp"
#include "broadside/input_error.hpp"
#include "server/analysis/shot/range_table.hpp"

namespace broadside {

SpawnShip Engagement::target(double angle_deg) const {
  Pose pose{.yaw_rad = radians(yaw_deg(angle_deg))};
  pose.position_m =
      Vec3{} - CoordinateFrame(pose).turn_to_world({aim_in_ship_m.x, 0, aim_in_ship_m.z});
  return {.ship_class = ship_class, .pose = pose, .drift = Drift{}};
}

AimSolution Engagement::true_shot(double range_m) const {
  const ShellModel model = shell();
  const Gun gun{muzzle_m(range_m), model.type().muzzle_speed_mps};
  const AimSolution solution = aim_at(model.flight(), gun, aim_in_world_m());
  if (solution.in_range) return solution;
  if (range_m > reach_m(model)) refuse_range(model, range_m);
  throw InputError(
      fmt::format("{}: a point {} m up at {} m is out of reach of {}; aim lower or nearer",
                  model.type().speed_place, aim_in_ship_m.y, range_m, model.type().name));
}

Vec3 amidships_m(const ShipClass& ship) {
  constexpr double height_m = 1;
  const Box bounds = armor_bounds(ship);
  Vec3 middle_m = bounds.center_m();
  if (bounds.min_m.y < height_m && height_m < bounds.max_m.y) middle_m.y = height_m;
  return middle_m;
}

Vec3 side_amidships_m(const ShipClass& ship, double angle_deg) {
  const Vec3 middle_m = amidships_m(ship);
  if (std::abs(angle_deg) == 90) return middle_m;
  const ExactMesh armor = whole_armor(ship);
  const double outside_m = armor.bounds().size_m().x + 1;
  const Vec3 from_m = middle_m + Vec3{std::abs(angle_deg) < 90 ? -outside_m : outside_m, 0, 0};
  std::vector<Crossing> crossings;
  armor.find_crossings({from_m, middle_m}, crossings);
  return crossings.empty() ? middle_m : Vec3{crossings.front().point_m.x, middle_m.y, middle_m.z};
}

}  // namespace broadside
