#include <gmock/gmock.h>

#include "ballistics/random.hpp"
#include "server/bots/steering/evasion.hpp"
#include "server/bots/weapons/torpedo_launcher.hpp"
#include "tests/proto/text_messages.hpp"
#include "tests/server/bots/views.hpp"

namespace broadside::bots {
namespace {

TEST(Intercept, TheTorpedoAndTheShipArriveTogether) {
  Random random(1, Purpose::bot, {});
  for (int trial = 0; trial < 200; ++trial) {
    const ObservedShip target =
        ship_at(unit(random.uniform(0, 360)) * random.uniform(300, 9000), random.uniform(0, 360));
    const Vec3 point_m = intercept_m({}, 50, target).value();
    const Vec3 ship_m = target.position_m + target.velocity_mps * (length(point_m) / 50);
    EXPECT_LT(length(ship_m - point_m), 1e-6) << trial;
  }
}

TEST(Intercept, ASlowTorpedoMeetsOnlyAShipThatComesTowardIt) {
  EXPECT_FALSE(intercept_m({}, 10, ship_at({0, 0, 1000}, 0)));
  EXPECT_FALSE(intercept_m({}, 10, ship_at({0, 0, 1000}, 90)));
  EXPECT_NEAR(intercept_m({}, 10, ship_at({0, 0, 1000}, 180)).value().z, 400, 1e-6);
}

// The tubes are loaded and trained to port, where a battleship lies at rest.
class Tubes : public testing::Test {
 protected:
  Tubes() { world.enemies[0].velocity_mps = {}; }

  std::vector<v1::Order> orders(int turn_deg = 90) const {
    TorpedoLauncher launcher(content_, test::parse<v1::MatchSettings>("on_target_deg: 2"),
                             content_.ship_classes(0), 0);
    v1::ShipState own;
    own.add_loaded_in_ms(0);
    own.add_turret_turn_ddeg(10 * turn_deg);
    std::vector<v1::Order> given;
    launcher.command(world, own, 0, given);
    return given;
  }

  bool launches() const {
    return std::ranges::any_of(orders(), [](const v1::Order& order) { return order.has_fire(); });
  }

  WorldView world{.own = ship_at({}, 0, destroyer), .enemies = {ship_at({5000, 0, 0}, 0)}};

 private:
  const v1::Content content_ = test::parse<v1::Content>(R"(
    shell_types { name: 'fish' kind: SHELL_KIND_TORPEDO
                  torpedo { speed_mps: 50 range_m: 9000 arming_m: 200 } }
    ship_classes {
      batteries { kind: BATTERY_KIND_TUBES shell_types: 'fish' spread_deg: 1 }
      turrets { ship_muzzles_m {} ship_muzzles_m {} ship_muzzles_m {} }
    })");
};

TEST_F(Tubes, TrainFirstAndLaunchOnlyWithinTheRun) {
  EXPECT_TRUE(orders(0).at(0).has_aim());
  EXPECT_TRUE(launches());
  world.enemies[0].position_m.x = 8900;
  EXPECT_FALSE(launches());
  world.enemies[0].position_m.x = 250;
  EXPECT_FALSE(launches());
}

TEST_F(Tubes, HoldForLandAndForAFriendThatWillCrossTheRun) {
  world.chart = shared_chart({.shores = {square_island({2500, 0, 0}, 200)}});
  EXPECT_FALSE(launches());
  world.chart = shared_chart({});
  world.friends = {ship_at({7000, 0, -2100}, 0)};
  EXPECT_FALSE(launches());
  world.friends = {ship_at({7000, 0, -2100}, 180)};
  EXPECT_TRUE(launches());
}

// Returns whether a torpedo that is seen 18 s before it would hit amidships does hit.
bool is_hit(double bearing_deg, bool evades) {
  WorldView world{.own = ship_at({}, 0, destroyer)};
  const Vec3 meeting_m = world.own.velocity_mps * 18;
  world.torpedoes[1] = {meeting_m + unit(bearing_deg) * 900, unit(bearing_deg) * -50};
  for (; world.time_s < 40; ++world.time_s) {
    for (int step = 0; step < 50; ++step) {
      const double after_s = step / 50.0;
      const Vec3 offset_m = world.torpedoes[1].position_m(world.time_s + after_s) -
                            world.own.position_m - world.own.velocity_mps * after_s;
      const Vec3 bow = unit(world.own.yaw_deg);
      if (std::abs(dot(offset_m, bow)) < destroyer.length_m / 2 &&
          std::abs(cross(offset_m, bow).y) < destroyer.beam_m / 2) {
        return true;
      }
    }
    const Helm helm = evades ? evade_torpedoes(world, {1, 0}) : Helm{1, 0};
    const double speed_mps = length(world.own.velocity_mps) + (helm.throttle > 0 ? 1 : -1);
    world.own.velocity_mps = unit(world.own.yaw_deg) * std::clamp(speed_mps, 0.0, 19.0);
    sail(world.own, helm);
  }
  return false;
}

TEST(Evasion, DodgesATorpedoFromAnyBearing) {
  for (int bearing_deg = 0; bearing_deg < 360; bearing_deg += 15) {
    EXPECT_TRUE(is_hit(bearing_deg, false)) << bearing_deg;
    EXPECT_FALSE(is_hit(bearing_deg, true)) << bearing_deg;
  }
}

// In 14 s it can go 105 m ahead. It needs 88 m that way to be clear, and 28 m astern.
TEST(Evasion, BacksAwayOnlyIfItIsFastEnoughAstern) {
  for (const double astern_share : {0.05, 1.0}) {
    Profile profile = destroyer;
    profile.astern_share = astern_share;
    WorldView world{.own = ship_at({}, 0, profile)};
    world.own.velocity_mps = {};
    world.torpedoes[1] = {{700, 0, 30}, {-50, 0, 0}};
    EXPECT_EQ(evade_torpedoes(world, {0, 0}).throttle, astern_share == 1 ? -1 : 1);
  }
}

TEST(Evasion, KeepsThePlannedHelmForATorpedoThatWillMiss) {
  WorldView world = alone();
  world.torpedoes[1] = {{900, 0, -100}, {-50, 0, 0}};
  const Helm helm = evade_torpedoes(world, {0.5, 0.5});
  EXPECT_EQ(helm.throttle, 0.5);
  EXPECT_EQ(helm.rudder, 0.5);
}

}  // namespace
}  // namespace broadside::bots
