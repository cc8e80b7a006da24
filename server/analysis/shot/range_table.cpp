#include "server/analysis/shot/range_table.hpp"

#include <array>

#include <fmt/core.h>

#include "ballistics/aiming.hpp"
#include "ballistics/math.hpp"
#include "ballistics/plate.hpp"
#include "ballistics/trajectory.hpp"
#include "broadside/input_error.hpp"

namespace broadside {
namespace {

RangeRow row_of(const ShellModel& shell, double elevation_deg, const FlightPoint& landing) {
  const Vec3 velocity_mps = landing.state.velocity_mps;
  const double speed_mps = length(velocity_mps);
  const double fall_deg =
      degrees(math::atan2(std::abs(velocity_mps.y), level_length(velocity_mps)));
  Impact on_deck{};
  on_deck.speed_mps = speed_mps;
  on_deck.obliquity_deg = 90 - fall_deg;
  on_deck.armor = ArmorKind::homogeneous;
  on_deck.thickness_mm = thickest_beaten_mm(shell, speed_mps, 90 - fall_deg, on_deck.armor);
  return {.elevation_deg = elevation_deg,
          .range_m = level_length(landing.state.position_m),
          .time_s = landing.time_s,
          .fall_deg = fall_deg,
          .speed_mps = speed_mps,
          .raw_mm = thickest_beaten_mm(shell, speed_mps, 0, ArmorKind::face_hardened),
          .belt_mm = thickest_beaten_mm(shell, speed_mps, fall_deg, ArmorKind::face_hardened),
          .deck_mm = on_deck.thickness_mm,
          .deck_ricochet_chance =
              on_deck.thickness_mm > 0 ? strike_plate(shell, on_deck).ricochet_chance : 0};
}

AimSolution aim_along_sea(const ShellModel& shell, double range_m) {
  return aim_at(shell.flight(), {{}, shell.type().muzzle_speed_mps}, {range_m, 0, 0});
}

std::string place_of(const ShellType& type) {
  return type.speed_place.empty() ? "" : type.speed_place + ": ";
}

}  // namespace

std::vector<RangeRow> rows_at_elevations(const ShellModel& shell,
                                         std::span<const double> elevations_deg) {
  std::vector<FlightState> launches;
  for (const double elevation_deg : elevations_deg) {
    const auto [sin, cos] = math::sin_cos(radians(elevation_deg));
    launches.push_back({{}, Vec3{cos, sin, 0} * shell.type().muzzle_speed_mps});
  }
  const std::vector<FlightPoint> landings = fly_all_to_sea(shell.flight(), launches);

  std::vector<RangeRow> rows;
  for (std::size_t i = 0; i < landings.size(); ++i) {
    if (landings[i].time_s >= shell.flight().lifetime_s) {
      throw InputError(fmt::format(
          "{}at {}° {} is still in the air when it expires after {} s; ask for a lower elevation",
          place_of(shell.type()), elevations_deg[i], shell.type().name, shell.flight().lifetime_s));
    }
    rows.push_back(row_of(shell, elevations_deg[i],
                          elevations_deg[i] > 0 ? landings[i] : FlightPoint{0, launches[i]}));
  }
  return rows;
}

RangeRow row_at_range(const ShellModel& shell, double range_m) {
  if (range_m == 0) return rows_at_elevations(shell, std::array{0.0}).front();
  const AimSolution aim = aim_along_sea(shell, range_m);
  if (!aim.in_range) refuse_range(shell, range_m);
  RangeRow row = row_of(shell, aim.elevation_deg, {aim.flight_s, aim.arrival});
  row.range_m = range_m;  // The solver's last millimeter would only be noise in the table.
  return row;
}

double reach_m(const ShellModel& shell) {
  return range_max_m(shell.flight(), shell.type().muzzle_speed_mps);
}

void refuse_range(const ShellModel& shell, double range_m) {
  const ShellType& type = shell.type();
  throw InputError(fmt::format(
      "{}{} m is out of reach: {} carries {} m at most under the {} rules; ask for less, or raise "
      "muzzle_speed_mps",
      place_of(type), range_m, type.name, std::floor(reach_m(shell)), shell.rules().ruleset->name));
}

double round_step(double least) {
  for (double hundredths = 1;; hundredths *= 10) {
    for (const double multiple : {1, 2, 5}) {
      if (const double step = multiple * hundredths / 100; step >= least) return step;
    }
  }
}

std::vector<double> round_ranges_m(double farthest_m, int count_max) {
  const double step_m = round_step(farthest_m / (count_max + 1));
  std::vector<double> ranges_m;
  for (int row = 1; row * step_m < farthest_m; ++row) ranges_m.push_back(row * step_m);
  return ranges_m;
}

}  // namespace broadside
