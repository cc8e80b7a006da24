#include "server/bots/tactics/stealth.hpp"

#include <gtest/gtest.h>

#include "server/bots/tactics/captain.hpp"
#include "tests/server/bots/views.hpp"

namespace broadside::bots {
namespace {

WorldView scout_facing(const ObservedShip& enemy) {
  return {.own = ship_at({}, 0, destroyer),
          .enemies = {enemy},
          .last_sightings = {{2, {enemy.position_m}}},
          .can_stalk = true,
          .detection_m = destroyer.detection_m};
}

TEST(Stealth, AScoutComesWithinTorpedoRangeAndIsNeverSeen) {
  for (int enemy_deg = 90; enemy_deg <= 270; enemy_deg += 30) {
    WorldView world = scout_facing(ship_at({0, 0, 13000}, enemy_deg));
    ObservedShip& enemy = world.enemies[0];
    Captain captain(*world.chart, 0);
    Navigator navigator;
    double least_m = 1e9;
    for (; world.time_s < 1200; ++world.time_s) {
      world.last_sightings[2] = {enemy.position_m, world.time_s};
      const Course course = captain.choose_course(world, {}, nullptr, std::nullopt);
      sail(world.own, navigator.steer(world, course.heading_deg));
      sail(enemy, {1, 0});
      least_m = std::min(least_m, world.range_m(enemy.position_m));
    }
    EXPECT_GT(least_m, destroyer.detection_m) << enemy_deg;
    EXPECT_LT(least_m, destroyer.torpedo_range_m) << enemy_deg;
  }
}

TEST(Stealth, AScoutFiresOnlyWhenThatGivesNothingAway) {
  WorldView world = scout_facing(ship_at({0, 0, 8000}, 0));
  EXPECT_TRUE(should_hold_fire(world));
  world.smoke = {{.radius_m = 450, .ends_s = 100}};
  EXPECT_FALSE(should_hold_fire(world));
  world.time_s = 90;
  EXPECT_TRUE(should_hold_fire(world));
  world.is_detected = true;
  EXPECT_TRUE(should_hold_fire(world));
  world.enemies[0].position_m.z = 5000;
  EXPECT_FALSE(should_hold_fire(world));
}

TEST(Stealth, AScoutFightsAnotherOpenlyUnlessAHeavyShipHasItInRange) {
  WorldView world = scout_facing(ship_at({0, 0, 6900}, 0, destroyer));
  EXPECT_FALSE(is_stalking(world));
  world.enemies.push_back(ship_at({0, 0, 14000}, 0));
  EXPECT_TRUE(is_stalking(world));
  world.can_stalk = false;
  EXPECT_FALSE(is_stalking(world));
}

TEST(Captain, SailsToADirectorsPlaceAndStaysNear) {
  WorldView world = alone();
  const BotGoal goal{Vec3{4000, 0, -3000}};
  Captain captain(*world.chart, 0);
  Navigator navigator;
  for (; world.time_s < 2000; ++world.time_s) {
    const Course course = captain.choose_course(world, goal, nullptr, std::nullopt);
    sail(world.own, navigator.steer(world, course.heading_deg));
    if (world.time_s > 600) {
      ASSERT_LT(world.range_m(*goal.place_m), 3 * battleship.turning_radius_m);
    }
  }
}

}  // namespace
}  // namespace broadside::bots
