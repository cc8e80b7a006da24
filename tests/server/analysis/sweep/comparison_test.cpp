#include "server/analysis/sweep/comparison.hpp"

#include <random>

#include <gmock/gmock.h>

#include "server/battle/battle.hpp"
#include "server/battle/gunnery/salvo.hpp"
#include "tests/server/analysis/engagements.hpp"

namespace broadside::test {
namespace {

Matchup iowa_against(std::string_view shell, std::string_view ship) {
  const Engagement own = engage(shell, "iowa", "arcade");
  return {engage(shell, ship, "arcade"), *battery_guns(*own.catalog, own.shell_type)};
}

Matchup changed(Matchup matchup, const std::function<void(ShellType&, ShipClass&)>& change) {
  Engagement& engagement = matchup.engagement;
  Catalog catalog = *engagement.catalog;
  change(catalog.shell_types[engagement.shell_type], catalog.ship_classes[engagement.ship_class]);
  engagement.catalog = std::make_shared<const Catalog>(std::move(catalog));
  return matchup;
}

TEST(Comparison, OnlyTheGunsThatBearTogetherCount) {
  EXPECT_EQ(iowa_against("iowa_ap", "iowa").guns.count, 9);
  EXPECT_EQ(iowa_against("iowa_ap", "iowa").guns.shots_per_minute(), 18);
  Catalog catalog;
  catalog.ship_classes.push_back({.armor = ExactMesh()});
  catalog.ship_classes[0].batteries.push_back({.shell_types = {0}, .reload_s = 1});
  for (const double side : {-1, 1}) {
    catalog.ship_classes[0].turrets.push_back({.muzzles_m = std::vector<Vec3>(side < 0 ? 2 : 3),
                                               .rest_rad = radians(90 * side),
                                               .arc = TurretArc{-1, 1}});
  }
  EXPECT_EQ(battery_guns(catalog, 0)->count, 3);
}

TEST(Comparison, TheMeanOfFiresIsThatOfALongSimulation) {
  const std::vector<double> loads{0.2, 1.5, 0.7, 3, 0.05};
  for (const int fires_max : {0, 1, 2, 4, 9}) {
    // A fire lasts one unit of time.
    constexpr double duration = 50'000;
    std::mt19937 random(1);
    std::exponential_distribution<> wait(5.45);
    std::discrete_distribution<> place(loads.begin(), loads.end());
    std::vector<double> ends(loads.size());
    double burned = 0;
    for (double now = 0; now < duration; now += wait(random)) {
      double& end = ends[place(random)];
      const auto burning = std::ranges::count_if(ends, [&](double other) { return other > now; });
      if (end > now || burning >= fires_max) continue;
      end = now + 1;
      ++burned;
    }
    EXPECT_NEAR(mean_fires_burning(loads, fires_max), burned / duration, 0.02) << fires_max;
  }
}

TEST(Comparison, FireDamageIsNearThatOfSalvosInABattle) {
  // The ship must outlast the battle, and must not flood, because water puts out fires.
  Matchup matchup = changed(iowa_against("iowa_he", "yamato"),
                            [](ShellType& shell, ShipClass&) { shell.damage = 1e-3; });
  Engagement& engagement = matchup.engagement;
  engagement.settings.tick_hz = 5;
  engagement.settings.rules.fire_damage_share_per_s = 1e-6;
  engagement.settings.rules.hole_calibers = 0;
  constexpr double range_m = 6000;
  const Figures figures = compare(matchup, {}, {{range_m}, {0}, 6000}, 2).at(0).figures;

  constexpr int minutes = 400;
  const Battery battery{.range_max_m = matchup.guns.full_range_m,
                        .dispersion = matchup.guns.dispersion};
  Battle battle(engagement.settings, engagement.catalog);
  std::vector<Command> commands{engagement.target(0)};
  double damage = 0;
  for (int tick = 0; tick < minutes * 60 * 5; ++tick, commands.clear()) {
    if (tick % (30 * 5) == 1) {
      for (const FlightState& launch :
           aim_guns(battery, std::vector(9, Engagement::muzzle_m(range_m)), engagement.shell(),
                    engagement.aim_in_world_m(), range_m, {1, battle.state().shells_fired + 1})) {
        commands.emplace_back(
            LaunchShell{engagement.shell_type, no_ship, launch.position_m, launch.velocity_mps});
      }
    }
    for (const Event& event : battle.step(commands).events) {
      const auto* dealt = std::get_if<DamageDealt>(&event.what);
      if (dealt != nullptr && dealt->cause == DamageCause::fire) damage += dealt->amount;
    }
  }
  EXPECT_NEAR(figures.fire_damage_per_minute.value / (damage / minutes), 1, 0.1);
}

TEST(Comparison, TheErrorOfAShareIsBinomial) {
  const Estimate hit =
      compare(iowa_against("iowa_ap", "iowa"), {}, {{9000}, {0}, 2000}, 2).at(0).figures.hit;
  EXPECT_NEAR(hit.error / std::sqrt(hit.value * (1 - hit.value) / 2000), 1, 0.3);
}

TEST(Comparison, TheErrorOfAChangeIsItsSpreadOverSeeds) {
  Matchup before = iowa_against("iowa_he", "baltimore");
  Matchup after = changed(before, [](ShellType& shell, ShipClass&) { shell.fire_chance = 0.42; });
  constexpr int seeds = 40;
  double sum = 0;
  double squares = 0;
  double variances = 0;
  double unpaired_variances = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    before.engagement.settings.seed = after.engagement.settings.seed = seed;
    const Comparison result = compare(after, before, {{5000}, {0}, 300}, 2).at(0);
    const auto [value, error] = result.change->damage_per_minute;
    sum += value;
    squares += value * value;
    variances += error * error;
    unpaired_variances += 2 * std::pow(result.figures.damage_per_minute.error, 2);
    EXPECT_EQ(result.change->hit.error, 0);
  }
  EXPECT_GT(sum, 0);
  const double spread = std::sqrt((squares - sum * sum / seeds) / (seeds - 1));
  EXPECT_NEAR(std::sqrt(variances / seeds) / spread, 1, 0.3);
  EXPECT_LT(variances, unpaired_variances / 4);
}

}  // namespace
}  // namespace broadside::test
