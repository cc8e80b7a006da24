#include "server/analysis/sweep/comparison.hpp"

#include <algorithm>
#include <numeric>

namespace broadside {
namespace {

// Errors come from a jackknife that leaves out one group of shots at a time, because fire damage is
// not a mean over shots. With this many groups, an error is itself good to about a tenth.
constexpr std::uint32_t groups_max = 50;

// Calls `visit` with each estimate of `result`, and the same one of `other`.
void for_each_pair(Figures& result, const Figures& other, const auto& visit) {
  for (const auto figure : {&Figures::hit, &Figures::mean_damage, &Figures::fires_per_minute,
                            &Figures::fire_damage_per_minute, &Figures::damage_per_minute}) {
    visit(result.*figure, other.*figure);
  }
  for (std::size_t i = 0; i < result.of_shots.size(); ++i) {
    visit(result.of_shots[i], other.of_shots[i]);
  }
  for (std::size_t i = 0; i < hit_outcomes; ++i) visit(result.of_hits[i], other.of_hits[i]);
}

Figures figures_of(const OutcomeCounts& counts, const Matchup& matchup) {
  Figures figures;
  if (counts.shots() == 0) {
    figures.fires_per_minute = figures.fire_damage_per_minute = figures.damage_per_minute = {0};
    return figures;
  }
  figures.hit = {counts.hit_share()};
  for (std::size_t i = 0; i < figures.of_shots.size(); ++i) figures.of_shots[i] = {counts.share(i)};
  for (std::size_t i = 0; i < hit_outcomes; ++i) figures.of_hits[i] = {counts.share_of_hits(i)};
  figures.mean_damage = {counts.mean_damage()};

  const ShipClass& ship = matchup.engagement.ship();
  const Rules& rules = matchup.engagement.settings.rules;
  const double shots_per_minute = matchup.guns.shots_per_minute();
  std::vector<double> loads;
  figures.fires_per_minute = {0};
  for (const auto& [compartment, count] : counts.fires) {
    const double per_minute =
        shots_per_minute * static_cast<double>(count) / static_cast<double>(counts.shots());
    figures.fires_per_minute.value += per_minute;
    loads.push_back(per_minute * ship.fire_duration_s / 60);
  }
  const double fire_damage = mean_fires_burning(loads, rules.fires_max) * 60 *
                             rules.fire_damage_share_per_s * ship.hit_points.value_or(0);
  figures.fire_damage_per_minute = {fire_damage};
  figures.damage_per_minute = {shots_per_minute * counts.mean_damage() + fire_damage};
  return figures;
}

// Returns the figures of all the shots, and then those with each group left out.
std::vector<Figures> resample(const SweepCell& cell, const Matchup& matchup) {
  std::vector<Figures> samples{figures_of(cell.counts, matchup)};
  for (const OutcomeCounts& left_out : cell.groups) {
    OutcomeCounts rest;
    for (const OutcomeCounts& group : cell.groups) {
      if (&group != &left_out) rest.add(group);
    }
    samples.push_back(figures_of(rest, matchup));
  }
  return samples;
}

// Takes what `resample` returns, and gives the first its errors.
Figures with_errors(std::span<const Figures> samples) {
  const auto groups = static_cast<double>(samples.size() - 1);
  Figures result = samples.front();
  for_each_pair(result, result, [](Estimate& estimate, const Estimate&) { estimate.error = 0; });
  for (const Figures& sample : samples.subspan(1)) {
    for_each_pair(result, sample, [&](Estimate& estimate, const Estimate& partial) {
      const double deviation = (partial.value - estimate.value) * std::sqrt(1 - 1 / groups);
      estimate.error = std::hypot(estimate.error, deviation);
    });
  }
  return result;
}

// Out of range, the cells have no shots.
std::vector<SweepCell> fire(const Matchup& matchup, double range_m, const ComparisonPlan& plan,
                            unsigned threads) {
  const auto& [engagement, guns] = matchup;
  const std::uint32_t groups = std::min(groups_max, plan.shots);
  const ShellModel shell = engagement.shell();
  const Gun gun{Engagement::muzzle_m(range_m), shell.type().muzzle_speed_mps};
  if (range_m <= guns.full_range_m &&
      aim_at(shell.flight(), gun, engagement.aim_in_world_m()).in_range) {
    return sweep(engagement, {{range_m}, plan.angles_deg, plan.shots, guns, groups}, {threads});
  }
  std::vector<SweepCell> cells;
  cells.reserve(plan.angles_deg.size());
  for (const double angle_deg : plan.angles_deg) {
    cells.push_back({range_m, angle_deg, {}, std::vector<OutcomeCounts>(groups)});
  }
  return cells;
}

}  // namespace

// This is a loss system, in which the chance that just one set of compartments burns is
// proportional to the product of their loads, however long each fire lasts.
double mean_fires_burning(std::span<const double> loads, double fires_max) {
  const auto most = std::min(loads.size(), static_cast<std::size_t>(std::ceil(fires_max)));
  std::vector<double> chances(most + 1);  // Of each number of fires.
  chances[0] = 1;
  for (const double load : loads) {
    for (std::size_t fires = most; fires > 0; --fires) chances[fires] += load * chances[fires - 1];
    const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
    for (double& chance : chances) chance /= total;
  }
  double mean = 0;
  for (std::size_t fires = 1; fires <= most; ++fires) {
    mean += static_cast<double>(fires) * chances[fires];
  }
  return mean;
}

std::vector<Comparison> compare(const Matchup& matchup, const std::optional<Matchup>& baseline,
                                const ComparisonPlan& plan, unsigned threads) {
  std::vector<Comparison> results;
  for (const double range_m : plan.ranges_m) {
    const std::vector<SweepCell> cells = fire(matchup, range_m, plan, threads);
    const std::vector<SweepCell> baseline_cells =
        baseline ? fire(*baseline, range_m, plan, threads) : std::vector<SweepCell>{};
    for (std::size_t i = 0; i < cells.size(); ++i) {
      std::vector<Figures> samples = resample(cells[i], matchup);
      results.push_back(
          {range_m, cells[i].angle_deg, cells[i].counts.shots() > 0, with_errors(samples)});
      if (!baseline) continue;
      const std::vector<Figures> before = resample(baseline_cells[i], *baseline);
      for (std::size_t k = 0; k < samples.size(); ++k) {
        for_each_pair(samples[k], before[k],
                      [](Estimate& now, const Estimate& then) { now.value -= then.value; });
      }
      results.back().change = with_errors(samples);
    }
  }
  return results;
}

}  // namespace broadside
