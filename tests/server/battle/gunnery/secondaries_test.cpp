#include <set>

#include "tests/server/battle/equipped_fixture.hpp"

namespace broadside::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct Secondaries : EquippedTest {
  Secondaries() {
    ship_class().hit_points = 1e9;
    range.catalog.ship_classes[destroyer] = ship_class();
    ship_class(destroyer).batteries[secondary_battery].kind = BatteryKind::guns;
  }

  static SpawnShip unarmed(Team team, double x_m, double z_m = 0, double throttle = 0) {
    return {destroyer, team, {{x_m, 0, z_m}}, throttle};
  }

  // Shells that were already in flight do not count.
  std::set<ShipId> ships_hit() {
    wait_s(7);
    event_log = {};
    wait_s(11);
    std::set<ShipId> ids;
    for (const PlateHit& hit : event_log.all<PlateHit>()) ids.insert(hit.ship_id);
    return ids;
  }
};

TEST_F(Secondaries, TheyLeadTheNearestEnemyUnlessToldOtherwiseAndMakeNoFlash) {
  ship_class(destroyer).handling.speed_max_mps = 40;
  step({at(1, 0), unarmed(2, 2500, -300, 1), unarmed(2, -3800), unarmed(2, 0, 4100)});
  EXPECT_THAT(ships_hit(), ElementsAre(2));
  EXPECT_EQ(ship().exposure.flash_until_s, 0);
  step({SetSecondaries{1, 3}});
  EXPECT_THAT(ships_hit(), ElementsAre(3));
  step({SetSecondaries{1, 4}});  // It is out of range.
  EXPECT_THAT(ships_hit(), ElementsAre(2));
  step({SetSecondaries{1, 3, true}});
  EXPECT_THAT(ships_hit(), IsEmpty());

  EXPECT_EQ(order(SetSecondaries{1, 9}), Refusal::unknown_ship);
  EXPECT_EQ(order(AimBattery{1, secondary_battery}), Refusal::automatic_battery);
  EXPECT_EQ(order(FireSalvo{1, secondary_battery}), Refusal::automatic_battery);
}

TEST_F(Secondaries, TheyPassOverEnemiesThatAreUnseenOutOfArcOrBehindLandOrAnAlly) {
  range.settings.fog_of_war = true;
  ship_class().turrets[2].arc = {radians(-100), radians(100)};
  map().islands.emplace_back(quad({-1000, 0, 0}, {0, 0, 300}, {0, 200, 0}));
  step({at(1, 0), unarmed(2, 1500, 1500), unarmed(2, 0, -1500), unarmed(2, -1500), unarmed(2, 2500),
        unarmed(1, 1200), unarmed(2, -2500, 2500), TuneShip{2, Visibility::hidden}});
  EXPECT_THAT(ships_hit(), ElementsAre(7));
}

TEST_F(Secondaries, ThoseOfADirectedShipWaitForAnOrder) {
  step({SpawnShip{.team = 1, .drift = Drift{}}, unarmed(2, 2000)});
  EXPECT_THAT(ships_hit(), IsEmpty());
  step({SetSecondaries{1}});
  EXPECT_THAT(ships_hit(), ElementsAre(2));
}

TEST_F(Secondaries, TheyTrainByThemselvesWhileADirectorPosesTheMainTurrets) {
  step({SpawnShip{.team = 1, .drift = Drift{}}, unarmed(2, 2000), SetSecondaries{1}});
  for (int tick = 0; tick < 60; ++tick) step({PoseShip{.ship_id = 1, .turret_turns_rad = {-1}}});
  EXPECT_EQ(ship().turrets[0].turn_rad, -1);
  EXPECT_NEAR(degrees(ship().turrets[2].turn_rad), 88.3, 0.1);
  EXPECT_EQ(order(PoseShip{.ship_id = 1, .turret_turns_rad = {0, 0}}), Refusal::wrong_turret_count);
}

}  // namespace
}  // namespace broadside::test
