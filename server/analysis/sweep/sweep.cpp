#include "server/analysis/sweep/sweep.hpp"

#include <mutex>
#include <numeric>
#include <ranges>

#include <fmt/core.h>

#include "broadside/input_error.hpp"
#include "server/battle/gunnery/salvo.hpp"

namespace broadside {
namespace {

// This many shells fill the SIMD lanes and share the cost of a tick, and still fit in cache.
constexpr std::uint32_t volley_size = 128;

// Aims a volley as a ship would, with all its guns at one point.
std::vector<FlightState> aim_volley(const Engagement& engagement, const Guns& guns, double range_m,
                                    ShellId first_id, std::uint32_t count) {
  // Past its full range a gun would refuse to fire; here its ellipse keeps the shape it had there.
  const Battery battery{.range_max_m = std::max(guns.full_range_m, range_m),
                        .dispersion = guns.dispersion};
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
    for (const double angle_deg : plan.angles_deg) {
      cells.push_back({range_m, angle_deg, {}, std::vector<OutcomeCounts>(plan.groups)});
    }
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

void OutcomeCounts::add(const SimulatedShot& shot) {
  ++by_outcome[static_cast<std::size_t>(outcome_of(shot))];
  if (shot.damage) ++by_damage[shot.damage->amount];
  if (shot.fire) ++fires[*shot.fire];
}

void OutcomeCounts::add(const OutcomeCounts& other) {
  for (std::size_t i = 0; i < by_outcome.size(); ++i) by_outcome[i] += other.by_outcome[i];
  for (const auto& [amount, count] : other.by_damage) by_damage[amount] += count;
  for (const auto& [compartment, count] : other.fires) fires[compartment] += count;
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

std::uint64_t OutcomeCounts::hits() const {
  return shots() - by_outcome[static_cast<std::size_t>(ShotOutcome::miss)];
}

double OutcomeCounts::hit_share() const {
  return static_cast<double>(hits()) / static_cast<double>(shots());
}

double OutcomeCounts::share_of_hits(std::size_t outcome) const {
  return hits() == 0 ? 0 : static_cast<double>(by_outcome[outcome]) / static_cast<double>(hits());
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
        aim_volley(engagement, plan.guns, plan.ranges_m[row], fired + 1, count), fired + 1);

    for (std::size_t column = 0; column < plan.angles_deg.size(); ++column) {
      PlacedTarget target = simulator.place_target(plan.angles_deg[column]);
      // A shell that fell short is not in the volley, and its record stays that of a miss.
      std::vector<SimulatedShot> shots(count);
      for (const Shell& shell : volley.shells) {
        shots[shell.id - fired - 1] = simulator.finish(shell, volley.tick, target);
      }
      SweepCell& cell = cells[row * plan.angles_deg.size() + column];
      const std::lock_guard lock(mutex);
      for (std::uint32_t i = 0; i < count; ++i) {
        cell.counts.add(shots[i]);
        if (plan.groups > 0) cell.groups[(fired + i) % plan.groups].add(shots[i]);
      }
    }
  });
  return cells;
}

}  // namespace broadside
