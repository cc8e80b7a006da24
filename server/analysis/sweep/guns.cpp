#include "server/analysis/sweep/guns.hpp"

#include <array>

#include <fmt/core.h>

#include "ballistics/math.hpp"
#include "common/text.hpp"
#include "server/analysis/shot/range_table.hpp"
#include "server/battle/gunnery/turrets.hpp"

namespace broadside {
namespace {

struct TypicalBattery {
  double caliber_from_mm;
  std::string_view ship;
  double slope;
  double base_m;
  std::uint32_t count;
  double reload_s;
};

constexpr auto typical_batteries = std::to_array<TypicalBattery>({
    {280, "battleship", 0.010, 60, 9, 30},
    {140, "cruiser", 0.0069, 33, 9, 12},
    {0, "destroyer", 0.0075, 15, 5, 5},
});

// The most guns of a battery that can train on one bearing.
std::uint32_t count_bearing(const ShipClass& ship, const Battery& battery) {
  std::size_t most = 0;
  for (int bearing_deg = 0; bearing_deg < 360; ++bearing_deg) {
    const auto [sin, cos] = math::sin_cos(radians(bearing_deg));
    std::size_t count = 0;
    for (const Turret& turret : ship.turrets) {
      if (&ship.batteries[turret.battery] != &battery) continue;
      if (can_bear(turret, turret.pivot_m + Vec3{sin, 0, cos})) count += turret.muzzles_m.size();
    }
    most = std::max(most, count);
  }
  return static_cast<std::uint32_t>(most);
}

Guns guns_of(const ShipClass& ship, const Battery& battery) {
  return {.dispersion = battery.dispersion,
          .full_range_m = battery.range_max_m,
          .count = count_bearing(ship, battery),
          .reload_s = battery.reload_s,
          .ship = ship.name,
          .source = fmt::format("battery {} of {}", in_quotes(battery.name), ship.name)};
}

bool may_share_a_gun(const ShellType& a, const ShellType& b) {
  return a.caliber_mm == b.caliber_mm ||
         (a.mass_kg == b.mass_kg && a.muzzle_speed_mps == b.muzzle_speed_mps);
}

int count_differences(const ShellType& a, const ShellType& b) {
  int count = 0;
  const auto compare = [&](const auto& first, const auto& second) {
    if (first != second) ++count;
  };
  compare(a.kind, b.kind);
  compare(a.ricochet_deg, b.ricochet_deg);
  for (const auto figure :
       {&ShellType::caliber_mm, &ShellType::mass_kg, &ShellType::muzzle_speed_mps,
        &ShellType::damage, &ShellType::fuze_delay_s, &ShellType::fuze_threshold_mm,
        &ShellType::penetration_mm, &ShellType::fire_chance, &ShellType::water_drag}) {
    compare(a.*figure, b.*figure);
  }
  for (const auto& [ruleset, figures] : a.figures) {
    const ShellFigures other = b.figures.contains(ruleset) ? b.figures.at(ruleset) : ShellFigures{};
    compare(figures.drag_table, other.drag_table);
    compare(figures.drag_factor, other.drag_factor);
    compare(figures.piercing, other.piercing);
  }
  return count;
}

// The second file of one stem is named "stem/2".
std::string stem_of(const ShellType& shell) {
  return lowered(shell.name.substr(0, shell.name.find('/')));
}

}  // namespace

std::optional<Guns> battery_guns(const Catalog& catalog, std::uint32_t shell_type) {
  for (const ShipClass& ship : catalog.ship_classes) {
    for (const Battery& battery : ship.batteries) {
      if (std::ranges::count(battery.shell_types, shell_type) > 0) return guns_of(ship, battery);
    }
  }
  return std::nullopt;
}

std::optional<Guns> variant_guns(std::span<const Catalog* const> catalogs, const ShellType& shell) {
  std::optional<Guns> best;
  std::pair<int, bool> best_rank;
  for (const Catalog* catalog : catalogs) {
    for (std::uint32_t index = 0; index < catalog->shell_types.size(); ++index) {
      const ShellType& original = catalog->shell_types[index];
      if (!may_share_a_gun(shell, original)) continue;
      const std::pair rank{count_differences(shell, original), stem_of(shell) != stem_of(original)};
      if (best && rank >= best_rank) continue;
      std::optional<Guns> guns = battery_guns(*catalog, index);
      if (!guns) continue;
      guns->source += ", which fires " + original.name;
      best = std::move(guns);
      best_rank = rank;
    }
  }
  return best;
}

Guns typical_guns(const ShellModel& shell) {
  const TypicalBattery& gun =
      *std::ranges::find_if(typical_batteries, [&](const TypicalBattery& typical) {
        return shell.type().caliber_mm >= typical.caliber_from_mm;
      });
  return {.dispersion = {.slope = gun.slope, .base_m = gun.base_m},
          .full_range_m = reach_m(shell),
          .count = gun.count,
          .reload_s = gun.reload_s,
          .source = fmt::format("a typical {}", gun.ship)};
}

}  // namespace broadside
