#include "server/bots/bot_controller.hpp"

#include <gmock/gmock.h>

#include "ballistics/aiming.hpp"
#include "ballistics/random.hpp"
#include "server/bots/compass.hpp"
#include "server/bots/tactics/tactics.hpp"
#include "tests/proto/text_messages.hpp"
#include "tests/server/bots/views.hpp"

namespace broadside::bots {
namespace {

using testing::IsEmpty;

TEST(Chart, MeasuresToShoresAndTheBorderWhicheverWayAnOutlineRuns) {
  std::vector<Vec3> corners_m{{0, 0, 0}, {100, 0, 0}, {100, 0, 100}, {0, 0, 100}};
  for (int way = 0; way < 2; ++way) {
    const Chart chart{Vec3{1000, 0, 2000}, {Shore(corners_m, 10)}};
    EXPECT_DOUBLE_EQ(chart.clearance_m({130, 0, 50}, 500), 30);
    EXPECT_DOUBLE_EQ(chart.clearance_m({90, 0, 50}, 500), -10);
    EXPECT_NEAR(chart.clearance_m({200, 0, 200}, 500), 141.42, 0.01);
    EXPECT_DOUBLE_EQ(chart.clearance_m({-980, 0, 0}, 500), 20);
    EXPECT_DOUBLE_EQ(chart.clearance_m({0, 0, -1000}, 500), 500);
    const auto over = chart.shores[0].overland_span({-100, 0, 50}, {300, 0, 50});
    EXPECT_DOUBLE_EQ(over.value().enters, 0.25);
    EXPECT_DOUBLE_EQ(over.value().leaves, 0.5);
    EXPECT_FALSE(chart.shores[0].overland_span({-100, 0, 50}, {50, 0, 200}));
    std::ranges::reverse(corners_m);
  }
}

TEST(Navigator, SettlesOnAHeadingWithFewOrders) {
  WorldView world = alone();
  Navigator navigator;
  int changes = 0;
  Helm last;
  for (world.time_s = 0; world.time_s < 300; ++world.time_s) {
    const Helm helm = navigator.steer(world, 100);
    if (helm.rudder != last.rudder) ++changes;
    sail(world.own, last = helm);
  }
  EXPECT_NEAR(world.own.yaw_deg, 100, 4);
  EXPECT_LE(changes, 10);
}

TEST(Navigator, RoundsAnIslandOfAnySizeThatLiesAcrossItsWay) {
  for (const double half_m : {100, 500, 1500, 3000}) {
    for (const double aside_m : {-300, 0, 300}) {
      WorldView world = alone();
      world.chart = shared_chart({.shores = {square_island({aside_m, 0, 2500 + half_m}, half_m)}});
      const Vec3 goal_m{0, 0, 4500 + 2 * half_m};
      Navigator navigator;
      for (; world.range_m(goal_m) > 1000; ++world.time_s) {
        sail(world.own, navigator.steer(world, heading_deg(goal_m - world.own.position_m)));
        ASSERT_GT(world.chart->clearance_m(world.own.position_m, 1000), 130) << half_m;
        ASSERT_LT(world.time_s, 1500) << half_m << " " << aside_m;
      }
    }
  }
}

TEST(Navigator, StaysOffTheBorderHoweverMuchItWantsToCross) {
  for (int wanted_deg = 0; wanted_deg < 360; wanted_deg += 15) {
    WorldView world = alone();
    world.chart = shared_chart({Vec3{3000, 0, 3000}});
    Navigator navigator;
    for (; world.time_s < 900; ++world.time_s) {
      sail(world.own, navigator.steer(world, wanted_deg));
      ASSERT_GT(world.chart->clearance_m(world.own.position_m, 1000), 200) << wanted_deg;
    }
  }
}

TEST(Navigator, TwoShipsOnACollisionCoursePassClearFromAnyAngle) {
  for (int other_deg = 30; other_deg < 360; other_deg += 30) {
    const Vec3 meeting_m{0, 0, 3000};
    std::array ships{ship_at({}, 0), ship_at(meeting_m - unit(other_deg) * 3000, other_deg)};
    std::array<Navigator, 2> navigators;
    for (double time_s = 0; time_s < 400; ++time_s) {
      const Helm first =
          navigators[0].steer({.time_s = time_s, .own = ships[0], .friends = {ships[1]}}, 0);
      const Helm second = navigators[1].steer(
          {.time_s = time_s, .own = ships[1], .enemies = {ships[0]}}, other_deg);
      sail(ships[0], first);
      sail(ships[1], second);
      ASSERT_GT(length(ships[0].position_m - ships[1].position_m), 200) << other_deg;
    }
  }
}

TEST(Navigator, DoesNotCutThroughAShipAlongside) {
  Random random(1, Purpose::bot, {});
  for (int trial = 0; trial < 200; ++trial) {
    const Vec3 beside_m{random.uniform(50, 90), 0, random.uniform(-60, 60)};
    WorldView world{.own = ship_at({}, random.uniform(10, 20), destroyer),
                    .friends = {ship_at(beside_m, 0)}};
    world.own.velocity_mps = unit(world.own.yaw_deg) * 5;
    world.friends[0].velocity_mps = {0, 0, 6};
    EXPECT_GT(Navigator().steer(world, random.uniform(45, 135)).rudder, 0) << trial;
  }
}

TEST(Navigator, BacksOffAShoreUntilThereIsRoomToTurnButNotInOpenWater) {
  WorldView world = alone();
  world.own.velocity_mps = {};
  const auto throttle_after = [&](Navigator& navigator, int seconds) {
    for (int second = 0; second < seconds; ++second, ++world.time_s) navigator.steer(world, 0);
    return navigator.steer(world, 0).throttle;
  };
  Navigator becalmed;
  EXPECT_EQ(throttle_after(becalmed, 15), 1);

  world.chart = shared_chart({.shores = {square_island({0, 0, 1130}, 1000)}});
  Navigator aground;
  EXPECT_GT(throttle_after(aground, 3), 0);
  EXPECT_EQ(throttle_after(aground, 12), -1);
  world.own.velocity_mps = {0, 0, -5};
  EXPECT_EQ(throttle_after(aground, 30), -1);
  world.own.position_m = {0, 0, -1000};
  EXPECT_GT(throttle_after(aground, 1), 0);
}

TEST(Flock, KeepsApartMatchesHeadingAndHoldsTogether) {
  const auto heading_with = [](const ObservedShip& other, double pull) {
    return flocking_heading_deg({.own = ship_at({}, 0), .friends = {other}}, 0, pull);
  };
  EXPECT_EQ(flocking_heading_deg(alone(), 0, 1), 0);
  EXPECT_LT(heading_with(ship_at({300, 0, 0}, 0), 1), -20);
  EXPECT_LT(heading_with(ship_at({300, 0, 0}, 0), 0), -20);
  EXPECT_GT(heading_with(ship_at({0, 0, 1500}, 60), 1), 5);
  EXPECT_GT(heading_with(ship_at({6000, 0, 0}, 0), 1), 15);
  EXPECT_EQ(heading_with(ship_at({6000, 0, 0}, 0), 0), 0);
}

TEST(Tactics, AngleAsSharplyAsLetsEveryTurretBear) {
  WorldView world = alone();
  world.enemies = {ship_at({10000, 0, 0}, 0)};
  EXPECT_NEAR(fighting_heading_deg(world, world.enemies[0], true), 90 - 40, 1);
  EXPECT_NEAR(fighting_heading_deg(world, world.enemies[0], false), 90 - 140, 1);
}

TEST(Tactics, AngleToTheWorstThreatRatherThanToTheTarget) {
  WorldView world = alone();
  world.enemies = {ship_at({5000, 0, 0}, 0, destroyer), ship_at({0, 0, 9000}, 0),
                   ship_at({-14000, 0, 0}, 0)};
  EXPECT_EQ(worst_threat(world), &world.enemies[1]);
  EXPECT_LE(std::abs(fighting_heading_deg(world, world.enemies[0], true)), 30);
  world.enemies = {ship_at({14000, 0, 0}, 0, destroyer)};
  EXPECT_EQ(worst_threat(world), nullptr);
}

TEST(Search, TriesTheNearestTraceThenTheMiddleThenAllOfTheMap) {
  WorldView world{.chart = shared_chart({Vec3{12000, 0, 12000}}), .own = ship_at({0, 0, -9000}, 0)};
  Search search(*world.chart);
  world.last_sightings = {{2, {{9000, 0, 9000}}}, {4, {{5000, 0, -5000}}}};
  EXPECT_EQ(search.goal_m(world), (Vec3{5000, 0, -5000}));
  world.last_sightings.clear();
  EXPECT_EQ(search.goal_m(world), Vec3{});

  std::vector<Vec3> unseen_m;
  for (const double x_m : {-11000, 0, 11000}) {
    for (const double z_m : {-11000, 0, 11000}) unseen_m.push_back({x_m, 0, z_m});
  }
  for (; world.time_s < 15000; world.time_s += 10) {
    Vec3& at_m = world.own.position_m;
    at_m = at_m + direction(search.goal_m(world) - at_m) * 150;
    std::erase_if(unseen_m, [&](Vec3 point_m) { return world.range_m(point_m) < 4000; });
  }
  EXPECT_THAT(unseen_m, IsEmpty());
}

AimSolver::GunSpec heavy_gun() {
  return {{Air(Atmosphere{}), {2e-5, DragTable::none}, 180}, 762, 10, 23000, 2};
}

TEST(AimSolver, LeadsAsTheExactSolverDoes) {
  const AimSolver::GunSpec gun = heavy_gun();
  AimSolver aim_solver(gun);
  Random random(1, Purpose::bot, {});
  for (int trial = 0; trial < 100; ++trial) {
    const ObservedShip target =
        ship_at(unit(random.uniform(0, 360)) * random.uniform(300, 22000), random.uniform(0, 360));
    const AimSolution exact = aim_ahead(gun.flight, {{0, 10, 0}, 762},
                                        target.position_m + Vec3{0, 2, 0}, target.velocity_mps, 2);
    EXPECT_LT(length(aim_solver.lead({}, target).value() - exact.aim_point_m), 0.1) << trial;
  }
  EXPECT_FALSE(aim_solver.lead({}, ship_at({0, 0, 22700}, 0)));
}

TEST(AimSolver, LeadsATurningShipRoundItsCircle) {
  ObservedShip target = ship_at({0, 0, 20000}, 90);
  target.yaw_rate_dps = degrees(15.0 / 800);
  const Vec3 ahead_m = AimSolver(heavy_gun()).lead({}, target).value();
  EXPECT_GT(ahead_m.x, 200);
  EXPECT_NEAR(level_length(ahead_m - Vec3{0, 0, 19200}), 800, 1);
}

TEST(AimSolver, FiresOverWhatIsLowAndHoldsForWhatIsInTheArc) {
  const auto is_clear = [](const WorldView& world) {
    return AimSolver(heavy_gun()).is_clear(world, {0, 2, 12000});
  };
  const auto island = [](double z_m, double height_m) {
    return WorldView{.chart =
                         shared_chart({.shores = {square_island({0, 0, z_m}, 300, height_m)}})};
  };
  EXPECT_TRUE(is_clear(island(6000, 300)));
  EXPECT_FALSE(is_clear(island(6000, 500)));
  EXPECT_FALSE(is_clear(island(800, 100)));
  EXPECT_FALSE(is_clear(island(11300, 100)));
  EXPECT_TRUE(is_clear(island(12500, 500)));

  const auto consort = [](Vec3 position_m) {
    return WorldView{.friends = {ship_at(position_m, 0)}};
  };
  EXPECT_TRUE(is_clear(consort({0, 0, 6000})));
  EXPECT_FALSE(is_clear(consort({0, 0, 350})));
  EXPECT_FALSE(is_clear(consort({50, 0, 12100})));
  EXPECT_TRUE(is_clear(consort({400, 0, 11900})));
  EXPECT_TRUE(is_clear(consort({0, 0, -350})));
}

TEST(AimSolver, PicksAShellByClassAndAngle) {
  const Profile cruiser{.beam_m = 21};
  EXPECT_TRUE(prefers_ap(406, {}, ship_at({0, 0, 12000}, 90)));
  EXPECT_FALSE(prefers_ap(406, {}, ship_at({0, 0, 12000}, 15)));
  EXPECT_FALSE(prefers_ap(406, {}, ship_at({0, 0, 5000}, 90, destroyer)));
  EXPECT_TRUE(prefers_ap(406, {}, ship_at({0, 0, 12000}, 10, cruiser)));
  EXPECT_TRUE(prefers_ap(203, {}, ship_at({0, 0, 12000}, 60, cruiser)));
  EXPECT_FALSE(prefers_ap(203, {}, ship_at({0, 0, 8000}, 30, cruiser)));
  EXPECT_TRUE(prefers_ap(203, {}, ship_at({0, 0, 8000}, 90)));
  EXPECT_FALSE(prefers_ap(127, {}, ship_at({0, 0, 8000}, 90)));
}

// ---- Tests on constructed messages. Ship 1 is the bot's, and ship 2 is an enemy. ----

class BotFixture : public testing::Test {
 protected:
  BotFixture() {
    on_event("ship_joined { ship_id: 1 team: 1 ship_class: 'monitor' }");
    on_event("ship_joined { ship_id: 2 team: 2 ship_class: 'monitor' }");
  }

  void on_event(const std::string& text) {
    auto event = test::parse<v1::Event>(text);
    event.set_time_s(time_s_);
    controller_.on_event(event);
  }

  // Advances a second, and returns the orders of one kind. `own` and `enemy` are ships' fields.
  std::vector<v1::Order> orders(v1::Order::KindCase kind, const std::string& own,
                                const std::string& enemy = "") {
    auto snapshot = test::parse<v1::Snapshot>(
        "ships { ship_id: " + std::to_string(own_id) + " vz_mps: 10 " + own + " }" +
        (enemy.empty() ? "" : "ships { ship_id: 2 " + enemy + " }"));
    snapshot.set_time_s(++time_s_);
    std::vector<v1::Order> given = controller_.command(snapshot);
    std::erase_if(given, [&](const v1::Order& order) { return order.kind_case() != kind; });
    return given;
  }

  int own_id = 1;
  static constexpr const char* trained = "turret_turn_ddeg: 900 loaded_in_ms: 0";

 private:
  const v1::Content content_ = test::parse<v1::Content>(R"(
    shell_types { name: 'ap' kind: SHELL_KIND_AP caliber_mm: 380 muzzle_speed_mps: 800 drags {} }
    shell_types { name: 'he' kind: SHELL_KIND_HE caliber_mm: 380 muzzle_speed_mps: 800 drags {} }
    ship_classes {
      name: 'monitor'
      ship_min_m { x: -15 z: -60 }  ship_max_m { x: 15 y: 20 z: 60 }
      handling { speed_max_mps: 10 turning_radius_m: 500 rudder_shift_s: 5 }
      batteries { shell_types: ['ap', 'he'] reload_s: 30 range_max_m: 20000 }
      compartments { name: 'hold' }  compartments { name: 'fore' }
      turrets { name: 'fore' ship_muzzles_m { y: 8 } arc_from_deg: -150 arc_to_deg: 150 }
    })");
  BotController controller_{content_, test::parse<v1::Joined>(R"(
    seat_id: 1 team: 1 ship_id: 1
    settings {
      time_scale: 1 shell_lifetime_s: 180 on_target_deg: 2
      atmosphere { gravity_mps2: 9.8 sea_temperature_k: 288 sea_pressure_pa: 101325
                   lapse_k_per_m: 0.0065 gas_constant_j_per_kg_k: 287 tropopause_m: 11000
                   pressure_exponent: 5.26 stratosphere_scale_m: 6342 sound_mps_per_root_k: 20 }
    })"),
                            shared_chart({})};
  double time_s_ = 0;
};

TEST_F(BotFixture, FiresOnlyWhenATurretIsLoadedWorkingAndOnTarget) {
  const auto fire = [&](const std::string& own, const std::string& enemy = "x_m: 8000") {
    return orders(v1::Order::kFire, own, enemy);
  };
  EXPECT_THAT(fire("turret_turn_ddeg: 870 loaded_in_ms: 0"), IsEmpty());
  EXPECT_THAT(fire("turret_turn_ddeg: 900 loaded_in_ms: 100"), IsEmpty());
  EXPECT_THAT(fire(std::string(trained) + " disabled: 1"), IsEmpty());
  EXPECT_THAT(fire(trained, "x_m: 21000"), IsEmpty());
  EXPECT_THAT(fire(trained, "x_m: 8000 sunk: true"), IsEmpty());
  EXPECT_THAT(fire(std::string(trained) + " sunk: true"), IsEmpty());
  EXPECT_EQ(fire(trained).at(0).fire().shell_type(), "ap");
  EXPECT_EQ(fire(trained, "x_m: 8000 yaw_deg: 80").at(0).fire().shell_type(), "he");
}

TEST_F(BotFixture, AimsAgainOnlyWhenTheTargetHasMovedEnough) {
  const auto aims = [&](int loaded_in_ms, int z_m) {
    return orders(v1::Order::kAim,
                  "turret_turn_ddeg: 0 loaded_in_ms: " + std::to_string(loaded_in_ms),
                  "x_m: 8000 z_m: " + std::to_string(z_m))
        .size();
  };
  EXPECT_EQ(aims(20000, 0), 1U);
  EXPECT_EQ(aims(19000, 500), 0U);
  EXPECT_EQ(aims(1000, 500), 1U);
  EXPECT_EQ(aims(0, 550), 0U);
}

TEST_F(BotFixture, MakesForWhereAnEnemyWasLastSeenOrFiredFrom) {
  const auto rudder = [&] {
    return orders(v1::Order::kSteer, "z_m: -9000").at(0).steer().rudder();
  };
  EXPECT_EQ(rudder(), 0);
  orders(v1::Order::kSteer, "z_m: -9000", "x_m: 9000 z_m: -9000");
  EXPECT_EQ(rudder(), -1);
  on_event("shell_fired { ship_id: 2 from_m { x: -9000 z: -9000 } }");
  EXPECT_EQ(rudder(), 1);
  on_event("ship_removed { ship_id: 2 }");
  EXPECT_EQ(rudder(), 0);
}

TEST_F(BotFixture, GivesNoOrdersBeforeTheStartAndHoldsFireAtTheEnd) {
  on_event("phase_changed { phase: PHASE_COUNTDOWN }");
  EXPECT_THAT(orders(v1::Order::kSteer, trained, "x_m: 8000"), IsEmpty());
  EXPECT_THAT(orders(v1::Order::kFire, trained, "x_m: 8000"), IsEmpty());
  on_event("match_started {}");
  EXPECT_EQ(orders(v1::Order::kFire, trained, "x_m: 8000").size(), 1U);
  on_event("phase_changed { phase: PHASE_ENDING }");
  EXPECT_THAT(orders(v1::Order::kFire, trained, "x_m: 8000"), IsEmpty());
}

TEST_F(BotFixture, CommandsTheNewShipOfItsSeat) {
  EXPECT_THAT(orders(v1::Order::kFire, "sunk: true", "x_m: 8000"), IsEmpty());
  on_event("ship_joined { ship_id: 3 team: 1 seat_id: 1 ship_class: 'monitor' }");
  own_id = 3;
  EXPECT_EQ(orders(v1::Order::kFire, trained, "x_m: 8000").size(), 1U);
}

TEST_F(BotFixture, FiresAsFarAsItsModifiersAllow) {
  const auto fires = [&](const char* scale, const char* enemy) {
    const std::string own = std::string(trained) + " modifiers { range_scale: " + scale + " }";
    return orders(v1::Order::kFire, own, enemy).size();
  };
  EXPECT_EQ(fires("1", "x_m: 21000"), 0U);
  EXPECT_EQ(fires("1.2", "x_m: 21000"), 1U);
  EXPECT_EQ(fires("0.3", "x_m: 8000"), 0U);
  EXPECT_EQ(fires("0", "x_m: 8000"), 0U);
}

TEST_F(BotFixture, SavesItsRepairForFloodingOrTwoTroubles) {
  const auto repairs = [&](const char* own) { return orders(v1::Order::kRepair, own).size(); };
  EXPECT_EQ(repairs("burning: 0"), 0U);
  EXPECT_EQ(repairs("burning: 0 disabled: 1"), 1U);
  EXPECT_EQ(repairs("flooding: 0"), 1U);
  EXPECT_EQ(repairs("flooding: 0 repair_in_s: 3"), 0U);
}

}  // namespace
}  // namespace broadside::bots
