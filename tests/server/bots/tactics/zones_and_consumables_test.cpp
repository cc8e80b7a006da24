#include <gtest/gtest.h>

#include "server/bots/tactics/consumables.hpp"
#include "server/bots/tactics/zone_assignment.hpp"
#include "tests/proto/text_messages.hpp"
#include "tests/server/bots/views.hpp"

namespace broadside::bots {
namespace {

class ZoneAssignment : public testing::Test {
 protected:
  ZoneAssignment() {
    for (std::uint32_t index = 0; index < team.size(); ++index) team[index].id = index + 1;
  }

  // Returns the zone that each ship's own view gives it, or -1.
  std::vector<int> zones() {
    std::vector<int> chosen;
    for (const ObservedShip& own : team) {
      world.own = own;
      world.friends = team;
      std::erase_if(world.friends, [&](const ObservedShip& ship) { return ship.id == own.id; });
      const KnownZone* const zone = assigned_zone(world);
      chosen.push_back(zone == nullptr ? -1 : zone == &world.zones[0] ? 0 : 1);
    }
    return chosen;
  }

  WorldView world{.zones = {{0, {{-4000, 0, 6000}, 800}}, {1, {{4000, 0, 6000}, 800}}}};
  std::vector<ObservedShip> team{ship_at({-1000, 0, 0}, 0), ship_at({2000, 0, 0}, 0),
                                 ship_at({1000, 0, 0}, 0, destroyer)};
};

TEST_F(ZoneAssignment, GivesEachOpenZoneAShipAndPrefersScouts) {
  EXPECT_EQ(zones(), (std::vector{0, -1, 1}));
  world.zones[1].is_ours = true;
  EXPECT_EQ(zones(), (std::vector{-1, -1, 0}));
  world.zones[1].has_enemy = true;
  EXPECT_EQ(zones(), (std::vector{0, -1, 1}));
}

TEST_F(ZoneAssignment, LeavesAZoneWhereTheTeamIsOutnumbered) {
  world.last_sightings = {{7, {{4000, 0, 8000}}}, {8, {{5000, 0, 8000}}}};
  EXPECT_EQ(zones(), (std::vector{-1, -1, 0}));
}

class Consumables : public testing::Test {
 protected:
  bool uses(const std::string& modifiers,
            const std::string& own = "charges_left: 1 ready_at_tick: 100") const {
    const auto ship_class = test::parse<v1::ShipClass>(
        "hit_points: 10000 consumables { duration_s: 20 modifiers { " + modifiers + " } }");
    return choose_consumable(world, ship_class, test::parse<v1::ShipState>(own), 100) != nullptr;
  }

  WorldView world{.own = ship_at({}, 0, destroyer), .can_stalk = true};
};

TEST_F(Consumables, AHealWaitsForEnoughDamageAChargeAndItsCooldown) {
  const std::string heal = "heal_share_per_s: 0.005";
  EXPECT_FALSE(uses(heal, "charges_left: 1 ready_at_tick: 0 healable: 500"));
  EXPECT_TRUE(uses(heal, "charges_left: 1 ready_at_tick: 0 healable: 900"));
  EXPECT_FALSE(uses(heal, "charges_left: 0 ready_at_tick: 0 healable: 900"));
  EXPECT_FALSE(uses(heal, "charges_left: 1 ready_at_tick: 101 healable: 900"));
  world.own.health = 0.2;
  EXPECT_TRUE(uses(heal, "charges_left: 1 ready_at_tick: 0 healable: 500"));
}

TEST_F(Consumables, TheLastSmokeIsKeptForAnEscape) {
  world.friends = {ship_at({0, 0, -3000}, 0)};
  world.enemies = {ship_at({0, 0, 8000}, 0)};
  EXPECT_TRUE(uses("smoke_radius_m: 450", "charges_left: 2 ready_at_tick: 0"));
  EXPECT_FALSE(uses("smoke_radius_m: 450"));
  world.is_detected = true;
  EXPECT_TRUE(uses("smoke_radius_m: 450"));
}

TEST_F(Consumables, RadarNeedsASignOfAnUnseenEnemyInItsRange) {
  const std::string radar = "ship_sight_m: 10000";
  world.time_s = 10;
  world.last_sightings = {{2, {{0, 0, 6000}, 10}}, {3, {{0, 0, 12000}, 5}}};
  EXPECT_FALSE(uses(radar));
  world.time_s = 15;
  EXPECT_TRUE(uses(radar));
  world.last_sightings.clear();
  world.smoke = {{.center_m = {0, 0, 6000}, .is_friendly = true}};
  EXPECT_FALSE(uses(radar));
  world.smoke[0].is_friendly = false;
  EXPECT_TRUE(uses(radar));
}

TEST_F(Consumables, AHydrophoneAnswersEnemyTorpedoes) {
  world.torpedoes[1] = {.from_m = {0, 0, 2000}, .is_friendly = true};
  EXPECT_FALSE(uses("torpedo_sight_m: 3500"));
  world.torpedoes[1].is_friendly = false;
  EXPECT_TRUE(uses("torpedo_sight_m: 3500"));
}

}  // namespace
}  // namespace broadside::bots
