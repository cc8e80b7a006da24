#include "server/analysis/sweep/immunity_zone.hpp"

#include <numbers>

#include "ballistics/math.hpp"
#include "server/analysis/shot/range_table.hpp"
#include "server/analysis/sweep/shot_simulator.hpp"
#include "server/battle/damage/damage.hpp"

namespace broadside {
namespace {

constexpr int ranges_max = 100;
constexpr std::uint32_t probes_per_range = 2000;

// A probe starts this far outside the ship's bounds, and above the sea.
constexpr double clearance_m = 0.1;

void add_corners(const Box& box, const CoordinateFrame& ship, std::vector<Vec3>& corners_m) {
  for (const double x : {box.min_m.x, box.max_m.x}) {
    for (const double y : {box.min_m.y, box.max_m.y}) {
      for (const double z : {box.min_m.z, box.max_m.z}) {
        corners_m.push_back(ship.world_from_ship({x, y, z}));
      }
    }
  }
}

// The ship's geometry in the world's frame.
struct Target {
  std::vector<Vec3> vital_corners_m;
  Box bounds;
};

Target measure(const ShipClass& ship, const CoordinateFrame& frame) {
  Target target;
  for (const Compartment& compartment : ship.compartments) {
    if (damage_class_in(compartment.kind) != DamageClass::citadel) continue;
    add_corners(compartment.box, frame, target.vital_corners_m);
  }
  std::vector<Vec3> corners_m = target.vital_corners_m;
  add_corners(armor_bounds(ship), frame, corners_m);
  for (const Vec3 corner_m : corners_m) target.bounds.add(corner_m);
  target.bounds = target.bounds.padded(clearance_m);
  return target;
}

// Spreads parallel shots over the rectangle that bounds the vitals as the shell sees them. They
// form a Fibonacci lattice, in which no two share a height or a station, because a grid could miss
// a long slit.
std::vector<FlightState> spread_probes(const Target& target, const RangeRow& arrival) {
  const auto [sin, cos] = math::sin_cos(radians(arrival.fall_deg));
  const Vec3 path{cos, -sin, 0};
  const Vec3 upward{sin, cos, 0};
  Box outline;
  for (const Vec3 corner_m : target.vital_corners_m) {
    outline.add({0, dot(corner_m, upward), corner_m.z});
  }

  std::vector<FlightState> probes;
  probes.reserve(probes_per_range);
  for (std::uint32_t i = 0; i < probes_per_range; ++i) {
    const double across = (i + 0.5) / probes_per_range;
    const double up = std::fmod((i + 0.5) * std::numbers::phi, 1.0);
    const Vec3 point_m = upward * (outline.min_m.y + up * outline.size_m().y) +
                         Vec3{0, 0, outline.min_m.z + across * outline.size_m().z};
    const double to_bounds_m = std::max((target.bounds.min_m.x - point_m.x) / cos,
                                        (point_m.y - target.bounds.max_m.y) / sin);
    const double to_sea_m = (point_m.y - clearance_m) / sin;
    probes.push_back({point_m + path * std::min(to_bounds_m, to_sea_m), path * arrival.speed_mps});
  }
  return probes;
}

// Says whether direct hits alone reach `immune_share` at a range, or only with diving shells added.
enum class Danger { none, diving, direct };

Danger danger_of(const Volley& volley, const ShotSimulator& simulator, PlacedTarget target) {
  constexpr double enough = immune_share * probes_per_range;
  int direct = 0;
  int total = 0;
  for (const Shell& probe : volley.shells) {
    const SimulatedShot record = simulator.finish(probe, volley.tick, target);
    if (record.damage_class() != DamageClass::citadel) continue;
    ++total;
    if (!record.entered_water) ++direct;
    if (direct >= enough) return Danger::direct;
  }
  return total >= enough ? Danger::diving : Danger::none;
}

// Of two bands of equal length, it returns the nearer.
std::optional<ImmunityZone::Band> longest_band_below(Danger limit, std::span<const Danger> dangers,
                                                     std::span<const double> ranges_m) {
  std::optional<ImmunityZone::Band> band;
  std::size_t longest = 0;
  std::size_t run = 0;
  for (std::size_t i = 0; i < ranges_m.size(); ++i) {
    run = dangers[i] < limit ? run + 1 : 0;
    if (run <= longest) continue;
    longest = run;
    band = {ranges_m[i + 1 - run], ranges_m[i]};
  }
  return band;
}

}  // namespace

std::optional<ImmunityZone> find_immunity_zone(const Engagement& engagement, double angle_deg,
                                               const ParallelOptions& parallel) {
  const Target target =
      measure(engagement.ship(), CoordinateFrame(engagement.target(angle_deg).pose));
  const ShellModel shell = engagement.shell();
  const std::vector<double> ranges_m = round_ranges_m(reach_m(shell), ranges_max);
  if (target.vital_corners_m.empty() || ranges_m.empty()) return std::nullopt;

  // The same random numbers serve every range and every call, as the lattice does.
  Engagement unseeded = engagement;
  unseeded.settings.seed = 1;
  const ShotSimulator simulator(unseeded);
  std::vector<Danger> dangers(ranges_m.size());
  for_each_index(ranges_m.size(), parallel, [&](std::uint64_t i) {
    const std::vector<FlightState> probes = spread_probes(target, row_at_range(shell, ranges_m[i]));
    dangers[i] =
        danger_of(simulator.approach(probes, 1), simulator, simulator.place_target(angle_deg));
  });
  return ImmunityZone{.angle_deg = angle_deg,
                      .step_m = ranges_m.front(),
                      .farthest_m = ranges_m.back(),
                      .direct = longest_band_below(Danger::direct, dangers, ranges_m),
                      .total = longest_band_below(Danger::diving, dangers, ranges_m)};
}

}  // namespace broadside
