#include "server/battle/gunnery.hpp"

#include "ballistics/aiming.hpp"

namespace broadside {

std::vector<FlightState> lay_guns(const Battery& battery, std::span<const Vec3> muzzles_m,
                                  const ShellModel& shell, const Frame& ship, Vec3 aim_point_m,
                                  SalvoKey key) {
  const double range_m = level_length(aim_point_m - ship.origin_m());
  if (range_m > battery.range_max_m || muzzles_m.empty()) return {};
  const auto gun_at = [&](Vec3 muzzle_in_ship_m) {
    return Gun{ship.world_from_ship(muzzle_in_ship_m), shell.type().muzzle_speed_mps};
  };
  const AimSolution true_shot = aim_at(shell.flight(), gun_at(muzzles_m[0]), aim_point_m);
  if (!true_shot.in_range) return {};

  const Ellipse ellipse = dispersion_ellipse(battery.dispersion, range_m, battery.range_max_m);
  std::vector<FlightState> launches;
  for (const Vec3 muzzle_m : muzzles_m) {
    Random random(key.seed, Purpose::dispersion, {key.first_shell_id + launches.size()});
    const Vec3 offset_m = dispersion_offset_m(ellipse, battery.dispersion.sigma,
                                              true_shot.arrival.velocity_mps, random);
    // At the very limit of its reach, a gun sends its shell as near to this point as it can.
    const Gun gun = gun_at(muzzle_m);
    launches.push_back(
        {gun.muzzle_m, aim_at(shell.flight(), gun, aim_point_m + offset_m).velocity_mps});
  }
  return launches;
}

}  // namespace broadside
