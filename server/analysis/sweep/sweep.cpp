#include "server/analysis/sweep/sweep.hpp"

#include <mutex>
#include <numeric>
#include <ranges>

#include <fmt/core.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/analysis/shot/range_table.hpp"
#include "server/analysis/sweep/shot_simulator.hpp"
#include "server/battle/gunnery/salvo.hpp"

namespace broadside {
namespace {

// This many shells fill the SIMD lanes and share the cost of a tick, and still fit in cache.
constexpr std::uint32_t volley_size = 128;

struct TypicalGun {
  double caliber_from_mm;
  std::string_view ship;
  double slope;
  double base_m;
};

constexpr auto typical_guns = std::to_array<TypicalGun>({
    {280, "battleship", 0.010, 60},
    {140, "cruiser", 0.0069, 33},
    {0, "destroyer", 0.0075, 15},
});

Scatter scatter_of(const ShipClass& ship, const Battery& battery) {
  return {battery.dispersion, battery.range_max_m,
          fmt::format("battery {} of {}", in_quotes(battery.name), ship.name)};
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

// Aims a volley as a ship would, with all its guns at one point.
std::vector<FlightState> aim_volley(const Engagement& engagement, const Scatter& scatter,
                                    double range_m, ShellId first_id, std::uint32_t count) {
  // Past its full range a gun would refuse to fire; here its ellipse keeps the shape it had there.
  const Battery battery{.range_max_m = std::max(scatter.full_range_m, range_m),
                        .dispersion = scatter.dispersion};
  return aim_guns(battery, std::vector(count, Engagement::muzzle_m(range_m)), engagement.shell(),
                  engagement.aim_in_world_m(), range_m, {engagement.settings.seed, first_id});
}

std::vector<SweepCell> empty_cells(const Engagement& engagement, const SweepPlan& plan) {
  if (plan.ranges_m.size() * plan.angles_deg.size() > sweep_cells_max) {
    throw InputError(
        fmt::format("{} ranges by {} angles exceed the limit of {} cells; ask for fewer",
                    plan.ranges_m.size(), plan.angles_deg.size(), sweep_cells_max));
  }
  std::vector<SweepCell> cells;
  for (const double range_m : plan.ranges_m) {
    engagement.true_shot(range_m);
    for (const double angle_deg : plan.angles_deg) cells.push_back({range_m, angle_deg});
  }
  return cells;
}

}  // namespace

ShotOutcome outcome_of(const ShotRecord& record) {
  const std::optional<DamageClass> damage_class = record.damage_class();
  if (damage_class == DamageClass::citadel) return ShotOutcome::citadel;
  if (damage_class == DamageClass::penetration) return ShotOutcome::penetration;
  if (damage_class == DamageClass::overpenetration) return ShotOutcome::overpenetration;
  for (const PlateHit& hit : std::views::reverse(record.plates)) {
    if (hit.verdict.outcome == PlateOutcome::ricochet) return ShotOutcome::ricochet;
    if (hit.verdict.outcome == PlateOutcome::stopped) return ShotOutcome::stopped;
  }
  return record.plates.empty() ? ShotOutcome::miss : ShotOutcome::passed;
}

std::optional<Scatter> battery_scatter(const Catalog& catalog, std::uint32_t shell_type) {
  for (const ShipClass& ship : catalog.ship_classes) {
    for (const Battery& battery : ship.batteries) {
      if (std::ranges::count(battery.shell_types, shell_type) > 0) return scatter_of(ship, battery);
    }
  }
  return std::nullopt;
}

std::optional<Scatter> variant_scatter(std::span<const Catalog* const> catalogs,
                                       const ShellType& shell) {
  std::optional<Scatter> best;
  std::pair<int, bool> best_rank;
  for (const Catalog* catalog : catalogs) {
    for (std::uint32_t index = 0; index < catalog->shell_types.size(); ++index) {
      const ShellType& original = catalog->shell_types[index];
      if (!may_share_a_gun(shell, original)) continue;
      const std::pair rank{count_differences(shell, original), stem_of(shell) != stem_of(original)};
      if (best && rank >= best_rank) continue;
      std::optional<Scatter> scatter = battery_scatter(*catalog, index);
      if (!scatter) continue;
      scatter->source += ", which fires " + original.name;
      best = std::move(scatter);
      best_rank = rank;
    }
  }
  return best;
}

Scatter typical_scatter(const ShellModel& shell) {
  const TypicalGun& gun = *std::ranges::find_if(typical_guns, [&](const TypicalGun& typical) {
    return shell.type().caliber_mm >= typical.caliber_from_mm;
  });
  return {{.slope = gun.slope, .base_m = gun.base_m},
          reach_m(shell),
          fmt::format("a typical {}", gun.ship)};
}

void OutcomeCounts::add(const ShotRecord& record) {
  ++by_outcome[static_cast<std::size_t>(outcome_of(record))];
  if (record.damage) ++by_damage[record.damage->amount];
}

void OutcomeCounts::add(const OutcomeCounts& other) {
  for (std::size_t i = 0; i < by_outcome.size(); ++i) by_outcome[i] += other.by_outcome[i];
  for (const auto& [amount, count] : other.by_damage) by_damage[amount] += count;
}

std::uint64_t OutcomeCounts::shots() const {
  return std::reduce(by_outcome.begin(), by_outcome.end());
}

double OutcomeCounts::share(std::size_t outcome) const {
  return static_cast<double>(by_outcome[outcome]) / static_cast<double>(shots());
}

double OutcomeCounts::mean_damage() const {
  double total = 0;
  for (const auto& [amount, count] : by_damage) total += amount * static_cast<double>(count);
  return total / static_cast<double>(shots());
}

std::vector<SweepCell> sweep(const Engagement& engagement, const SweepPlan& plan,
                             const ParallelOptions& parallel) {
  std::vector<SweepCell> cells = empty_cells(engagement, plan);
  const ShotSimulator simulator(engagement);
  const std::uint64_t volleys = (std::uint64_t{plan.shots} + volley_size - 1) / volley_size;
  std::mutex mutex;
  for_each_index(plan.ranges_m.size() * volleys, parallel, [&](std::uint64_t index) {
    const std::size_t row = index / volleys;
    const auto fired = static_cast<std::uint32_t>(index % volleys * volley_size);
    const std::uint32_t count = std::min(volley_size, plan.shots - fired);
    const Volley volley = simulator.approach(
        aim_volley(engagement, plan.scatter, plan.ranges_m[row], fired + 1, count), fired + 1);

    for (std::size_t column = 0; column < plan.angles_deg.size(); ++column) {
      const std::vector<Ship> ships = simulator.place_target(plan.angles_deg[column]);
      OutcomeCounts counts;
      counts.by_outcome[static_cast<std::size_t>(ShotOutcome::miss)] = count - volley.shells.size();
      for (const Shell& shell : volley.shells)
        counts.add(simulator.finish(shell, volley.tick, ships));
      const std::lock_guard lock(mutex);
      cells[row * plan.angles_deg.size() + column].counts.add(counts);
    }
  });
  return cells;
}

}  // namespace broadside
