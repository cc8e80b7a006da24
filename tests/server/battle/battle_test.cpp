#include <gtest/gtest.h>

#include "ballistics/math.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

TEST(Battle, FliesTheArcadeReferenceAtAnyTickRateAndTimeScale) {
  for (const auto& [tick_hz, time_scale] : {std::pair{30.0, 1.0}, {5.0, 10.0}, {128.0, 2.75}}) {
    for (const ArcadeGun& gun : arcade_guns) {
      for (const ArcadeFlight& row : gun.flights) {
        SCOPED_TRACE(testing::Message()
                     << gun.name << " at " << row.elevation_deg << ", " << tick_hz << " Hz");
        FiringRange range{.settings = {.tick_hz = tick_hz, .time_scale = time_scale}};
        range.shell() = ap_shell(gun);
        const auto [sin, cos] = math::sin_cos(radians(row.elevation_deg));
        const Vec3 velocity_mps = Vec3{cos, sin, 0} * gun.muzzle_speed_mps;
        const EventLog splash = range.fire({}, velocity_mps);
        EXPECT_NEAR(splash.all<WaterEntered>().at(0).point_m.x, row.range_m,
                    arcade_tolerance.range_m);
        EXPECT_NEAR(splash.time_of<WaterEntered>() * time_scale, row.time_s,
                    arcade_tolerance.time_s);

        // A wall just short of the splash measures the shell's speed and angle of fall.
        range.add_target(wall(0), {{"wall", 2000}}, {{row.range_m - 0.02, 0, 0}});
        const PlateHit hit = range.fire({}, velocity_mps).all<PlateHit>().at(0);
        EXPECT_NEAR(hit.verdict.obliquity_deg, row.fall_deg, arcade_tolerance.fall_deg);
        EXPECT_NEAR(hit.speed_in_mps, row.speed_mps, arcade_tolerance.speed_mps);
        EXPECT_NEAR(hit.verdict.penetration_mm, row.raw_mm, arcade_tolerance.raw_mm);
      }
    }
  }
}

TEST(Battle, AShellExpiresAfterItsLifetimeInShellTime) {
  const FiringRange range{.settings = {.time_scale = 4}};
  const EventLog event_log = range.fire({{.velocity_mps = {0, 3000, 0}, .at_s = 1.01}});
  EXPECT_EQ(event_log.outline(), "expired");
  EXPECT_NEAR(event_log.time_of<ShellEnded>(), 1.01 + 45, 1e-9);
}

TEST(Battle, AFrameTurnsAsTheAxesSay) {
  const auto expect_near = [](Vec3 a, Vec3 b) { EXPECT_LT(length(a - b), 1e-12); };
  expect_near(CoordinateFrame({.yaw_rad = radians(90)}).bow(), {1, 0, 0});
  expect_near(CoordinateFrame({.pitch_rad = radians(90)}).bow(), {0, -1, 0});
  expect_near(CoordinateFrame({.roll_rad = radians(90)}).turn_to_world({1, 0, 0}), {0, 1, 0});
  const CoordinateFrame frame({{5, 6, 7}, 0.3, -0.4, 1.1});
  expect_near(frame.ship_from_world(frame.world_from_ship({1, 2, 3})), {1, 2, 3});
}

struct Warship : testing::Test {
  static Battle launch(std::uint32_t shells_max = 100) {
    FiringRange range{.settings = {.shells_max = shells_max}};
    range.catalog.shell_types.push_back(ap_shell(arcade_guns[0]));
    ShipClass& ship = range.add_target(box({}, {15, 10, 120}), {{"hull", 30}});
    ship.handling = {.speed_max_mps = 16, .acceleration_mps2 = 0.5, .turning_radius_m = 700};
    ship.batteries = {{.shell_types = {0},

                       .reload_s = 2,
                       .range_max_m = 20000},
                      {.shell_types = {0},

                       .reload_s = 0,
                       .range_max_m = 90000,
                       .dispersion = {.slope = 0.01, .base_m = 60}}};
    ship.turrets = {{.muzzles_m = {{0, 12, 50}, {3, 12, -50}}, .rest_rad = radians(90)},
                    {.battery = 1, .muzzles_m = {{0, 12, 0}}, .rest_rad = radians(90)}};
    Battle begun = range.begin();
    begun.step(std::vector<Command>{SpawnShip{}});
    return begun;
  }

  std::optional<Refusal> order(const Command& command) {
    return battle.step({&command, 1}).receipts.at(0).refusal;
  }

  EventLog wait(int ticks) {
    EventLog event_log;
    for (int i = 0; i < ticks; ++i) {
      for (const Event& event : battle.step().events) event_log.events.push_back(event);
    }
    return event_log;
  }

  const Ship& ship() const { return battle.state().ships[0]; }

  Battle battle = launch();
};

TEST_F(Warship, GathersWayAtItsAccelerationUpToItsThrottle) {
  order(Steer{1, 0.5, 0});
  wait(299);
  EXPECT_NEAR(ship().speed_mps, 5, 1e-9);
  EXPECT_NEAR(ship().pose.position_m.z, 25, 0.1);
  wait(600);
  EXPECT_EQ(ship().speed_mps, 8);
  order(Steer{1, -1, 0});
  wait(1200);
  EXPECT_EQ(ship().speed_mps, -6.4);
}

TEST_F(Warship, TurnsToStarboardOnItsCircle) {
  order(Steer{1, 1, 1});
  wait(1200);
  EXPECT_LT(ship().pose.position_m.x, 0);
  const Vec3 center_m = CoordinateFrame(ship().pose).world_from_ship({-700, 0, 0});
  for (int i = 0; i < 10; ++i) {
    wait(900);
    EXPECT_NEAR(length(ship().pose.position_m - center_m), 700, 0.01);
  }
}

TEST_F(Warship, EveryGunOfASalvoIsLaidOnTheAimPoint) {
  const Vec3 aim_m{12000, 0, -5000};
  order(AimBattery{1, 0, aim_m});
  wait(90);
  EXPECT_EQ(order(FireSalvo{1, 0, 0, aim_m}), std::nullopt);
  const std::vector<WaterEntered> splashes = wait(900).all<WaterEntered>();
  ASSERT_EQ(splashes.size(), 2);
  for (const WaterEntered& splash : splashes) EXPECT_LT(length(splash.point_m - aim_m), 0.01);
}

TEST_F(Warship, DispersionScattersShellsWithinItsEllipse) {
  for (int i = 0; i < 90; ++i) order(FireSalvo{1, 1, 0, {10000, 0, 0}});
  double widest_m = 0;
  for (const WaterEntered& splash : wait(900).all<WaterEntered>())
    widest_m = std::max(widest_m, std::abs(splash.point_m.z));
  EXPECT_GT(widest_m, 100);
  EXPECT_LT(widest_m, 165);
}

TEST_F(Warship, FiresAgainOnTheTickThatItIsLoaded) {
  const FireSalvo salvo{1, 0, 0, {5000, 0, 0}};
  EXPECT_EQ(order(salvo), std::nullopt);
  wait(58);
  EXPECT_EQ(order(salvo), Refusal::reloading);
  EXPECT_EQ(order(salvo), std::nullopt);
}

TEST_F(Warship, SaysWhyItRefuses) {
  EXPECT_EQ(order(Steer{2}), Refusal::unknown_ship);
  EXPECT_EQ(order(FireSalvo{no_ship}), Refusal::unknown_ship);
  EXPECT_EQ(order(SpawnShip{1}), Refusal::unknown_ship_class);
  EXPECT_EQ(order(FireSalvo{1, 2}), Refusal::unknown_battery);
  EXPECT_EQ(order(FireSalvo{1, 0, 1}), Refusal::unknown_shell_type);
  EXPECT_EQ(order(LaunchShell{2}), Refusal::unknown_shell_type);
  EXPECT_EQ(order(FireSalvo{1, 0, 0, {20001, 0, 0}}), Refusal::out_of_range);
  EXPECT_EQ(order(FireSalvo{1, 1, 0, {50000, 0, 0}}), Refusal::out_of_range);
  EXPECT_EQ(battle.state().shells_fired, 0);
  battle = launch(1);
  EXPECT_EQ(order(FireSalvo{1, 0, 0, {5000, 0, 0}}), Refusal::too_many_shells);
}

}  // namespace
}  // namespace broadside::test
