#include "server/bots/weapons/aim_solver.hpp"

#include <algorithm>

#include "ballistics/aiming.hpp"
#include "server/bots/compass.hpp"

namespace broadside::bots {
namespace {

constexpr std::size_t table_steps = 48;

// Bots aim just above the waterline, at the belt and the citadel behind it.
constexpr double aim_height_m = 2;

// This leaves a margin, because ships keep moving while the order is in transit.
constexpr double range_share = 0.99;

// How far dispersion may take a shell from its arc: sideways or below, and beyond its end.
constexpr double stray_m = 30;
constexpr double overshoot_m = 300;

constexpr double light_caliber_mm = 140;
constexpr double heavy_caliber_mm = 280;

double slope(Vec3 along) { return along.y / level_length(along); }

// Players are not told a belt's thickness, so it is estimated from the beam.
double likely_belt_mm(const Profile& profile) { return 11 * (profile.beam_m - 8); }

}  // namespace

AimSolver::AimSolver(const GunSpec& spec) : spec_(spec), rows_(table_steps + 1) {
  rows_[0] = Row{};
}

AimSolver::Row AimSolver::row(std::size_t index) {
  if (!rows_[index]) {
    const Gun gun{{0, spec_.muzzle_height_m, 0}, spec_.muzzle_speed_mps};
    const Vec3 target_m{0, aim_height_m,
                        spec_.range_max_m * static_cast<double>(index) / table_steps};
    const AimSolution shot = aim_at(spec_.flight, gun, target_m);
    const double chord = slope(target_m - gun.muzzle_m);
    rows_[index] = {shot.in_range, shot.flight_s / spec_.time_scale,
                    slope(shot.velocity_mps) - chord, chord - slope(shot.arrival.velocity_mps)};
  }
  return *rows_[index];
}

AimSolver::Row AimSolver::at_range(double range_m) {
  if (range_m >= spec_.range_max_m * range_share) return {.in_range = false};
  const double place = range_m / spec_.range_max_m * table_steps;
  const auto index = static_cast<std::size_t>(place);
  const Row near = row(index);
  const Row far = row(index + 1);
  const auto between = [&](double Row::*field) {
    return near.*field + (far.*field - near.*field) * (place - std::floor(place));
  };
  return {far.in_range, between(&Row::flight_s), between(&Row::rise), between(&Row::fall)};
}

// Each iteration shrinks the error by about the ratio of the target's speed to the shell's.
std::optional<Vec3> AimSolver::lead(Vec3 from_m, const ObservedShip& target) {
  Vec3 ahead_m = target.position_m;
  for (int round = 0; round < 3; ++round) {
    const Row shot = at_range(level_length(ahead_m - from_m));
    if (!shot.in_range) return std::nullopt;
    // The chord of a turn lies halfway between the headings at its ends.
    const Vec3 swing = unit(target.yaw_rate_dps * shot.flight_s / 2);
    const Vec3 to_port_mps{target.velocity_mps.z, 0, -target.velocity_mps.x};
    ahead_m =
        target.position_m + (target.velocity_mps * swing.z + to_port_mps * swing.x) * shot.flight_s;
  }
  return ahead_m + Vec3{0, aim_height_m, 0};
}

bool AimSolver::is_clear(const WorldView& world, Vec3 aim_point_m) {
  const Vec3 from_m = world.own.position_m;
  const double range_m = std::max(world.range_m(aim_point_m), 1.0);
  const Vec3 along = Vec3{aim_point_m.x - from_m.x, 0, aim_point_m.z - from_m.z} / range_m;
  const Row shot = at_range(range_m);
  const auto height_m = [&](double share) {
    return spec_.muzzle_height_m + (aim_height_m - spec_.muzzle_height_m) * share +
           range_m * share * (1 - share) * (shot.rise * (1 - share) + shot.fall * share);
  };
  // A convex outline includes bays. If a ship is inside one, the island is assumed not to block.
  const auto blocks_arc = [&](const Shore& shore) {
    const auto over = shore.overland_span(from_m, aim_point_m);
    return over && over->enters > 0 && over->leaves < 1 &&
           std::min(height_m(over->enters), height_m(over->leaves)) < shore.height_m();
  };
  const auto blocks_shot = [&](const ObservedShip& ship) {
    const double share = dot(ship.position_m - from_m, along) / range_m;
    if (share < 0 || share > 1 + overshoot_m / range_m) return false;
    const Vec3 then_m = ship.position_m + ship.velocity_mps * (shot.flight_s * share);
    const double aside_m = std::abs(cross(then_m - from_m, along).y);
    return aside_m < ship.profile->length_m / 2 + stray_m &&
           height_m(share) < ship.profile->height_m + stray_m;
  };
  return std::ranges::none_of(world.chart->shores, blocks_arc) &&
         std::ranges::none_of(world.friends, blocks_shot) &&
         std::ranges::none_of(world.neutrals, blocks_shot);
}

double side_shown_share(Vec3 from_m, const ObservedShip& target) {
  return std::abs(cross(direction(target.position_m - from_m), unit(target.yaw_deg)).y);
}

// These are heuristics. AP overpenetrates a ship with a very thin belt, and ricochets at a sharp
// angle unless it overmatches. Against a broadside it does more than HE even if the belt stops it,
// because most shells hit the plating around the belt. Light AP is never better than HE, and heavy
// AP is better at a sharper angle too.
bool prefers_ap(double caliber_mm, Vec3 from_m, const ObservedShip& target) {
  const double belt_mm = likely_belt_mm(*target.profile);
  if (belt_mm < 75 || caliber_mm < light_caliber_mm) return false;
  if (caliber_mm > 2.5 * belt_mm) return true;
  return side_shown_share(from_m, target) > (caliber_mm > heavy_caliber_mm ? 0.4 : 0.62);
}

}  // namespace broadside::bots
