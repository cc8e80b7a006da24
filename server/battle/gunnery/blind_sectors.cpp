#include "server/battle/gunnery/blind_sectors.hpp"

#include <array>

#include "ballistics/math.hpp"

namespace broadside {
namespace {

// The line of fire starts this far ahead, so that a muzzle may lie on the end of an armored barrel.
constexpr double muzzle_clearance_m = 0.01;

constexpr double sample_step_deg = 2;

// Elevations are rounded up to one of these, which keeps the number of sectors small.
constexpr std::array<double, 8> elevation_steps_deg{2, 6, 10, 20, 30, 46, 60, 90};

bool meets_own_armor(const ShipClass& ship_class, std::size_t turret,
                     std::span<const TurretState> states, Vec3 muzzle_m, Vec3 heading) {
  const Segment line{muzzle_m + heading * muzzle_clearance_m,
                     muzzle_m + heading * (2 * mesh_size_max_m)};
  if (ship_class.armor.count_crossings(line) > 0) return true;
  for (std::size_t i = 0; i < ship_class.turrets.size(); ++i) {
    const Turret& other = ship_class.turrets[i];
    if (i == turret || other.armor.size() == 0) continue;
    const CoordinateFrame frame =
        CoordinateFrame().turned(other.pivot_m, states.empty() ? 0 : states[i].turn_rad);
    const Segment in_turret{frame.ship_from_world(line.from_m), frame.ship_from_world(line.to_m)};
    if (other.armor.count_crossings(in_turret) > 0) return true;
  }
  return false;
}

bool is_inside_armor(const ShipClass& ship_class, std::size_t turret) {
  const Vec3 muzzle_m = ship_class.turrets[turret].muzzles_m.front();
  const std::array<Vec3, 5> ways{{{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
  return std::ranges::all_of(
      ways, [&](Vec3 way) { return meets_own_armor(ship_class, turret, {}, muzzle_m, way); });
}

// Returns 0 if horizontal fire is clear. Only the outermost guns are tested.
double clear_elevation_deg(const ShipClass& ship_class, std::size_t index, double turn_deg,
                           std::span<const math::SinCos> elevations) {
  const Turret& turret = ship_class.turrets[index];
  const CoordinateFrame frame = CoordinateFrame().turned(turret.pivot_m, radians(turn_deg));
  const math::SinCos bearing = math::sin_cos(turret.rest_rad + radians(turn_deg));
  for (std::size_t step = elevations.size(); step-- > 0;) {
    const auto [sin, cos] = elevations[step];
    const auto is_blocked = [&](Vec3 muzzle_m) {
      return meets_own_armor(ship_class, index, {}, frame.world_from_ship(muzzle_m),
                             {bearing.sin * cos, sin, bearing.cos * cos});
    };
    if (is_blocked(turret.muzzles_m.front()) ||
        (turret.muzzles_m.size() > 1 && is_blocked(turret.muzzles_m.back()))) {
      return *std::upper_bound(elevation_steps_deg.begin(), elevation_steps_deg.end() - 1,
                               static_cast<double>(step) * sample_step_deg);
    }
  }
  return 0;
}

}  // namespace

bool is_line_of_fire_blocked(const ShipClass& ship_class, std::size_t turret,
                             std::span<const TurretState> states, Vec3 muzzle_m, Vec3 heading) {
  return meets_own_armor(ship_class, turret, states, muzzle_m, heading) &&
         !is_inside_armor(ship_class, turret);
}

std::vector<BlindSector> blind_sectors(const ShipClass& ship_class, std::size_t turret) {
  const Turret& guns = ship_class.turrets[turret];
  if (guns.muzzles_m.empty() || is_inside_armor(ship_class, turret)) return {};
  std::vector<math::SinCos> elevations;
  for (int step = 0; step * sample_step_deg <= guns.elevation_max_deg; ++step) {
    elevations.push_back(math::sin_cos(radians(step * sample_step_deg)));
  }

  const double first_deg = guns.arc ? degrees(guns.arc->from_rad) : -180;
  const double last_deg = guns.arc ? degrees(guns.arc->to_rad) : 180;
  std::vector<BlindSector> sectors;
  for (int step = static_cast<int>(std::ceil(first_deg / sample_step_deg - 1e-6));
       step * sample_step_deg <= last_deg + 1e-6; ++step) {
    const double turn_deg = step * sample_step_deg;
    const BlindSector sample{std::max(first_deg, turn_deg - sample_step_deg / 2),
                             std::min(last_deg, turn_deg + sample_step_deg / 2),
                             clear_elevation_deg(ship_class, turret, turn_deg, elevations)};
    if (sample.clear_elevation_deg == 0) continue;
    if (!sectors.empty() && sectors.back().to_deg == sample.from_deg &&
        sectors.back().clear_elevation_deg == sample.clear_elevation_deg) {
      sectors.back().to_deg = sample.to_deg;
    } else {
      sectors.push_back(sample);
    }
  }
  return sectors;
}

}  // namespace broadside
