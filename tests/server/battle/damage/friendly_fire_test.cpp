#include <map>

#include "tests/server/battle/equipped_fixture.hpp"

namespace broadside::test {
namespace {

struct FriendlyFire : EquippedTest {
  // The first ship shells, burns and torpedoes the second, and the third rams it. Returns the
  // damage by cause, and the harm to its engine and the area of its holes.
  std::vector<double> harm(double share, Team victim_team) {
    rules().friendly_fire_share = share;
    rules().water_seep_per_s = 0;
    range.catalog.shell_types.resize(2);
    range.catalog.shell_types.push_back(bursting_shell(ShellKind::he));
    range.catalog.shell_types.back().fire_chance = 1;
    ship_class().batteries[secondary_battery].range_max_m = 1;
    ship_class().hit_points = 1e6;
    battle.reset();
    event_log = {};
    step({at(1, -9000), at(victim_team, 0),
          SpawnShip{.team = 1, .pose = {{0, 0, -305}}, .throttle = 1}, torpedo_from(-217, 0, 1),
          LaunchShell{2, 1, {-50, 5, 100}, {700, 0, 0}}});
    wait_s(2.9);
    std::map<DamageCause, double> by_cause;
    for (const DamageDealt& damage : event_log.all<DamageDealt>()) {
      if (damage.ship_id == 2) by_cause[damage.cause] += damage.amount;
    }
    double holes_m2 = 0;
    for (const Hole& hole : ship(2).compartments[0].holes) holes_m2 += hole.area_m2;
    return {by_cause[DamageCause::shell],        by_cause[DamageCause::fire],
            by_cause[DamageCause::torpedo],      by_cause[DamageCause::ramming],
            ship(2).compartments[1].module_harm, holes_m2};
  }
};

TEST_F(FriendlyFire, TheShareScalesEveryHarmBetweenAlliesAndNoOther) {
  const std::vector<double> full = harm(1, 1);
  EXPECT_THAT(full, testing::Each(testing::Gt(0)));
  EXPECT_EQ(harm(0, 2), full);

  const std::vector<double> quarter = harm(0.25, 1);
  for (std::size_t i = 0; i < full.size(); ++i) EXPECT_NEAR(quarter[i] / full[i], 0.25, 1e-3) << i;

  EXPECT_THAT(harm(0, 1), testing::Each(0));
  EXPECT_TRUE(event_log.all<CompartmentChanged>().empty());
}

}  // namespace
}  // namespace broadside::test
