// What shells do besides their direct damage: fragments, modules, fire and flooding.

#include <gmock/gmock.h>

#include "ballistics/math.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::uint32_t ap = 0;
constexpr std::uint32_t he = 1;

// A barge 20 m wide and 120 m long that draws 8 m, with compartments a, b and c from stern to bow.
struct DamageEffects : testing::Test {
  DamageEffects() {
    range.catalog.shell_types.push_back(bursting_shell(ShellKind::he));
    range.shell().fuze_delay_s = 0.01;
    range.shell().fuze_threshold_mm = 1;
    barge = &range.add_target(box({}, {10, 8, 60}), {{"hull", 20}, {"screen", 10}}, {});
    barge->hit_points = 100'000;
    barge->displacement_t = 20 * 8 * 120 * 1.025;
    barge->handling = {.speed_max_mps = 10, .acceleration_mps2 = 5, .rudder_shift_s = 1};
    for (const auto& [name, aft_m] : {std::pair{"a", -60.0}, {"b", -20.0}, {"c", 20.0}}) {
      barge->compartments.push_back(
          box_compartment(name, CompartmentKind::hull, {-10, -8, aft_m}, {10, 8, aft_m + 40}));
    }
  }

  Rules& rules() { return range.settings.rules; }
  const Ship& ship() const { return battle->state().ships[0]; }

  std::optional<Refusal> order(const Command& command) {
    if (!battle) battle.emplace(range.begin()).step(std::vector<Command>{SpawnShip{}});
    const TickReport& report = battle->step({&command, 1});
    event_log.events.insert(event_log.events.end(), report.events.begin(), report.events.end());
    return report.receipts[0].refusal;
  }

  void wait_s(double seconds) {
    for (int i = 0; i < seconds * range.settings.tick_hz; ++i) {
      for (const Event& event : battle->step().events) event_log.events.push_back(event);
    }
  }

  // A level shot into the port side, at this height and place along the ship.
  void shoot(std::uint32_t shell, double y_m, double z_m) {
    const Vec3 at_m = battle ? ship().pose.position_m : Vec3{};
    order(LaunchShell{
        .shell_type = shell, .from_m = at_m + Vec3{11, y_m, z_m}, .velocity_mps = {-600, 0, 0}});
    wait_s(0.1);
  }

  std::vector<std::string> changed(CompartmentChange change) const {
    std::vector<std::string> names;
    for (const CompartmentChanged& one : event_log.all<CompartmentChanged>()) {
      if (one.change == change) names.push_back(one.compartment);
    }
    return names;
  }

  double time_of(CompartmentChange change) const {
    for (const Event& event : event_log.events) {
      const auto* one = std::get_if<CompartmentChanged>(&event.what);
      if (one != nullptr && one->change == change) return event.time_s;
    }
    return -1;
  }

  double damage_by(DamageCause cause) const {
    double sum = 0;
    for (const DamageDealt& dealt : event_log.all<DamageDealt>())
      sum += dealt.cause == cause ? dealt.amount : 0;
    return sum;
  }

  void TearDown() override {
    if (!battle) return;
    EXPECT_NEAR(ship().hit_points.value(),
                barge->hit_points.value() - damage_by(DamageCause::shell) -
                    damage_by(DamageCause::fire) - damage_by(DamageCause::detonation),
                1e-6);
  }

  FiringRange range;
  ShipClass* barge;
  std::optional<Battle> battle;
  EventLog event_log;
};

TEST_F(DamageEffects, FragmentsFlyEveryWayAndLosePenetrationAtEachPlate) {
  rules().fragments = 256;
  rules().fragment_reach_calibers = 1000;
  // Their 25.375 mm get through two screens of 10 mm if they are square on, but never three.
  const Vec3 up{0, 450, 0};
  const Vec3 along{0, 0, 450};
  barge->armor = ExactMesh(quad({10, 0, 0}, up, along, 1) + quad({9, 0, 0}, up, along, 1) +
                           quad({8, 0, 0}, up, along, 1) + quad({7, 0, 0}, up, along, 1));
  shoot(he, 4, 0);
  const ShellEnded burst = event_log.all<ShellEnded>().at(0);
  ASSERT_EQ(burst.fragments_m.size(), 256);
  const Vec3 origin_m = burst.point_m - Vec3{0.01, 0, 0};
  Vec3 sum;
  std::array<int, 3> by_screens_passed{};
  for (const Vec3 end_m : burst.fragments_m) {
    const Vec3 heading = direction(end_m - origin_m);
    sum = sum + heading;
    if (heading.x > -0.01) continue;
    const auto passed = static_cast<int>(25.375 * -heading.x / 10);
    ++by_screens_passed.at(passed);
    EXPECT_NEAR(end_m.x, 9 - passed - 0.01 * heading.x, 1e-4);
  }
  EXPECT_LT(length(sum), 40);
  EXPECT_THAT(by_screens_passed, testing::Each(testing::Gt(15)));
}

TEST_F(DamageEffects, FragmentsHarmAModuleUnlessArmorShieldsIt) {
  barge->compartments.push_back(
      box_compartment("helm", CompartmentKind::steering, {-9, -8, -19}, {7, 8, 19}));
  shoot(he, 4, 0);
  int reached = 0;
  const ShellEnded burst = event_log.all<ShellEnded>().at(0);
  for (const Vec3 end_m : burst.fragments_m) {
    reached += barge->compartments[3].box.clip({burst.point_m, end_m}) ? 1 : 0;
  }
  EXPECT_GT(reached, 0);
  EXPECT_DOUBLE_EQ(ship().compartments[3].module_harm, reached * 200);
  EXPECT_THAT(changed(CompartmentChange::module_disabled), ElementsAre("helm"));

  battle.reset();
  event_log = {};
  barge->plates[1].thickness_mm = 26;
  barge->armor = ExactMesh(box({}, {10, 8, 60}) + box({-1, 0, 0}, {8, 8, 19}, 1));
  shoot(he, 4, 0);
  EXPECT_EQ(ship().compartments[3].module_harm, 0);
}

TEST_F(DamageEffects, AnEngineIsOutForATimeThenForGood) {
  barge->compartments[1].kind = CompartmentKind::engine;
  barge->compartments[1].module_hit_points = 6000;
  order(Steer{1, 1, 0});
  shoot(ap, 4, 0);
  wait_s(10);
  EXPECT_DOUBLE_EQ(ship().speed_mps, 2);
  wait_s(30);
  EXPECT_NEAR(
      time_of(CompartmentChange::module_restored) - time_of(CompartmentChange::module_disabled),
      60 * 3300.0 / 6000, 0.034);
  EXPECT_EQ(ship().speed_mps, 10);

  shoot(ap, 4, 0);
  order(Repair{1});
  wait_s(100);
  EXPECT_THAT(changed(CompartmentChange::module_destroyed), ElementsAre("b"));
  EXPECT_DOUBLE_EQ(ship().speed_mps, 2);
}

TEST_F(DamageEffects, WithoutSteeringTheRudderStaysPutUntilARepair) {
  barge->compartments[0].kind = CompartmentKind::steering;
  shoot(ap, 4, -40);
  order(Steer{1, 0, 1});
  wait_s(2);
  EXPECT_EQ(ship().rudder_position, 0);
  order(Repair{1});
  wait_s(2);
  EXPECT_EQ(ship().rudder_position, 1);
}

TEST_F(DamageEffects, ATurretThatIsOutDoesNotFire) {
  barge->compartments[0].kind = barge->compartments[2].kind = CompartmentKind::turret;
  barge->batteries = {{.shell_types = {ap},

                       .range_max_m = 9000}};
  barge->turrets = {{.muzzles_m = {{0, 9, -40}, {1, 9, -40}}, .rest_rad = radians(90), .module = 0},
                    {.muzzles_m = {{0, 9, 40}}, .rest_rad = radians(90), .module = 2}};
  shoot(ap, 4, -45);
  EXPECT_EQ(order(FireSalvo{1, 0, ap, {5000, 0, 0}}), std::nullopt);
  ASSERT_EQ(event_log.all<ShellFired>().size(), 2);
  EXPECT_EQ(event_log.all<ShellFired>()[1].from_m.z, 40);
  shoot(ap, 4, 45);
  EXPECT_EQ(order(FireSalvo{1, 0, ap, {5000, 0, 0}}), Refusal::out_of_action);
}

TEST_F(DamageEffects, ADestroyedMagazineBlowsUpByChanceAndTakesTheShip) {
  barge->compartments[1].kind = CompartmentKind::magazine;
  barge->compartments[1].module_hit_points = 3000;
  int lost = 0;
  for (range.settings.seed = 1; range.settings.seed <= 200; ++range.settings.seed) {
    battle.reset();
    event_log = {};
    shoot(ap, 4, 0);
    EXPECT_EQ(damage_by(DamageCause::detonation), ship().sunk ? 90'000 : 0);
    lost += ship().sunk ? 1 : 0;
  }
  EXPECT_NEAR(lost, 100, 25);
}

TEST_F(DamageEffects, HeStartsFiresByItsChance) {
  range.catalog.shell_types[he].fire_chance = 0.3;
  std::vector<LaunchShell> shot{
      {.shell_type = he, .from_m = {11, 4, 0}, .velocity_mps = {-600, 0, 0}}};
  barge->plates[0].thickness_mm = 300;  // It shatters on the outside.
  std::size_t fires = 0;
  for (range.settings.seed = 1; range.settings.seed <= 1000; ++range.settings.seed) {
    fires += range.fire(shot).all<CompartmentChanged>().size();
  }
  EXPECT_NEAR(static_cast<double>(fires), 300, 45);
}

TEST_F(DamageEffects, OneFireBurnsItsShareForItsDurationAtAnyTickRate) {
  range.catalog.shell_types[he].fire_chance = 1;
  for (const double tick_hz : {5.0, 30.0, 62.5}) {
    range.settings.tick_hz = tick_hz;
    battle.reset();
    event_log = {};
    shoot(he, 4, 0);
    shoot(he, 4, 0);
    wait_s(200);
    EXPECT_THAT(changed(CompartmentChange::fire_started), ElementsAre("b"));
    EXPECT_NEAR(time_of(CompartmentChange::fire_ended) - time_of(CompartmentChange::fire_started),
                60, 1 / tick_hz);
    EXPECT_NEAR(damage_by(DamageCause::fire), 100'000 * 0.003 * 60, 1e-6);
  }
}

TEST_F(DamageEffects, TwoFiresLightWhatLiesBetweenThem) {
  range.catalog.shell_types[he].fire_chance = 1;
  shoot(he, 4, -40);
  shoot(he, 4, 40);
  // Its heat follows h' = 2 · 0.02 · (1 − h) − 0.01 · h, and reaches 0.6 at ln 4 / 0.05 = 27.7 s.
  wait_s(26);
  EXPECT_THAT(changed(CompartmentChange::fire_started), ElementsAre("a", "c"));
  wait_s(3);
  EXPECT_THAT(changed(CompartmentChange::fire_started), ElementsAre("a", "c", "b"));
  wait_s(900);
  EXPECT_THAT(changed(CompartmentChange::fire_ended), ElementsAre("a", "c", "b"));
  for (const CompartmentState& compartment : ship().compartments) EXPECT_EQ(compartment.heat, 0);
}

TEST_F(DamageEffects, AHoleLetsWaterInAtTorricellisRateAndItSeepsOn) {
  shoot(ap, 4, 0);
  EXPECT_THAT(changed(CompartmentChange::flooding_started), IsEmpty());
  shoot(ap, -4, 0);
  EXPECT_THAT(changed(CompartmentChange::flooding_started), ElementsAre("b"));
  wait_s(10);
  const double inflow_m3_per_s = 0.6 * std::numbers::pi * 0.812 * 0.812 * std::sqrt(2 * 9.8 * 4);
  EXPECT_NEAR(ship().flooded_share * 19200 / (inflow_m3_per_s * 10), 1.01,
              0.01);  // The hole goes deeper.
  EXPECT_GT(ship().compartments[0].water, 0);
  EXPECT_EQ(ship().compartments[0].water, ship().compartments[2].water);
}

TEST_F(DamageEffects, WaterPutsOutFire) {
  range.catalog.shell_types[he].fire_chance = 1;
  rules().hole_calibers = 12;
  shoot(he, 4, 0);
  shoot(ap, -4, 0);
  wait_s(25);
  EXPECT_THAT(changed(CompartmentChange::fire_ended), ElementsAre("b"));
  shoot(he, 4, 0);
  EXPECT_THAT(changed(CompartmentChange::fire_started), ElementsAre("b"));
}

TEST_F(DamageEffects, FloodingSlowsAShipAndItsListChangesTheAngleOfItsBelt) {
  rules().water_seep_per_s = 0;
  shoot(ap, -4, 0);
  order(Steer{1, 1, 0});
  wait_s(60);
  const double flooded = ship().flooded_share;
  EXPECT_NEAR(ship().speed_mps, 10 * (1 - 3 * flooded), 0.05);
  // The water lies 5 m to port, and the metacentric height is 1.6 m.
  EXPECT_NEAR(ship().pose.roll_rad, -std::atan(flooded * 5 / 1.6), 0.003);

  order(Steer{1, 0, 0});
  wait_s(3);
  const double list_deg = -degrees(ship().pose.roll_rad);
  EXPECT_GT(list_deg, 5);
  order(LaunchShell{.shell_type = he,
                    .from_m = ship().pose.position_m + Vec3{15, 3, 0},
                    .velocity_mps = {-600, 0, 0}});
  EXPECT_NEAR(event_log.all<PlateHit>().back().verdict.obliquity_deg, list_deg, 0.03);
}

TEST_F(DamageEffects, ARepairEndsFireAndFloodingAndThenMustWait) {
  range.catalog.shell_types[he].fire_chance = 1;
  shoot(he, 4, -40);
  shoot(ap, -4, 40);
  wait_s(20);
  EXPECT_EQ(order(Repair{1}), std::nullopt);
  EXPECT_THAT(changed(CompartmentChange::fire_ended), ElementsAre("a"));
  EXPECT_THAT(changed(CompartmentChange::flooding_ended), ElementsAre("c"));
  EXPECT_NEAR(
      damage_by(DamageCause::fire),
      300 * (time_of(CompartmentChange::fire_ended) - time_of(CompartmentChange::fire_started)),
      1e-6);
  wait_s(79.9);
  EXPECT_EQ(order(Repair{1}), Refusal::repair_not_ready);
  wait_s(0.1);
  EXPECT_EQ(order(Repair{1}), Refusal::nothing_to_repair);
  EXPECT_EQ(ship().flooded_share, 0);
  EXPECT_NEAR(ship().pose.roll_rad, 0, 1e-12);
}

TEST_F(DamageEffects, FireCanSinkAShipAndThenEverythingEnds) {
  range.catalog.shell_types[he].fire_chance = 1;
  barge->hit_points = 7000;
  shoot(he, 4, -40);
  shoot(ap, -4, 40);
  wait_s(25);
  EXPECT_EQ(event_log.all<ShipSunk>().size(), 1);
  EXPECT_NEAR(damage_by(DamageCause::fire), 400, 1e-9);
  EXPECT_THAT(changed(CompartmentChange::fire_ended), ElementsAre("a"));
  EXPECT_THAT(changed(CompartmentChange::flooding_ended), ElementsAre("c"));
}

}  // namespace
}  // namespace broadside::test
