#include <gtest/gtest.h>

#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

// A skin at x = 0, a belt at x = 3, and behind it a citadel within a hull that ends at x = 30.
struct Damage : testing::Test {
  ShipClass& build(double belt_mm) {
    ShipClass& ship = range.add_target(wall(0, 0) + wall(3, 1), {{"skin", 20}, {"belt", belt_mm}});
    ship.compartments = {
        box_compartment("hull", CompartmentKind::hull, {0, -20, -20}, {30, 20, 20}),
        box_compartment("engine", CompartmentKind::engine, {3, -9, -9}, {29, 9, 9})};
    return ship;
  }

  std::vector<DamageDealt> fire(int shots = 1) {
    std::vector<LaunchShell> volley(shots);
    // The last to be fired is the first to land, all in one tick.
    for (int i = 0; i < shots; ++i)
      volley[i] = {.from_m = site + Vec3{-1 + i * 0.01, 0, 1}, .velocity_mps = {600, 0, 0}};
    event_log = range.fire(volley);
    return event_log.all<DamageDealt>();
  }

  void expect_one(const char* compartment, DamageClass damage_class, double amount) {
    const std::vector<DamageDealt> dealt = fire();
    ASSERT_EQ(dealt.size(), 1) << event_log.outline();
    EXPECT_EQ(dealt[0].compartment, compartment);
    EXPECT_EQ(dealt[0].damage_class, damage_class);
    EXPECT_DOUBLE_EQ(dealt[0].amount, amount);
  }

  FiringRange range;
  EventLog event_log;
};

TEST_F(Damage, ABurstCountsInTheSmallestCompartmentThatHoldsIt) {
  build(300);
  expect_one("engine", DamageClass::citadel, 10000);
}

TEST_F(Damage, AStoppedShellEndsJustShortOfThePlate) {
  build(900);
  expect_one("hull", DamageClass::penetration, 3300);
}

TEST_F(Damage, AnOverpenetrationNamesTheFirstCompartmentEntered) {
  build(20);
  expect_one("hull", DamageClass::overpenetration, 1000);
}

TEST_F(Damage, AShellThatEntersNothingDoesNothing) {
  build(300).plates[0].thickness_mm = 900;
  EXPECT_TRUE(fire().empty());
}

TEST_F(Damage, HeBurstsBeyondAPlateThatItBeatsAndShortOfOneThatItDoesNot) {
  range.shell() = bursting_shell(ShellKind::he);
  ShipClass& ship = build(300);
  expect_one("hull", DamageClass::penetration, 3300);
  ship.plates[0].thickness_mm = 69;
  EXPECT_TRUE(fire().empty());
  EXPECT_EQ(event_log.outline(), "skin stopped; burst");
}

TEST_F(Damage, AMeshCompartmentHoldsOnlyWhatIsInsideIt) {
  Compartment& engine = build(300).compartments[1];
  engine.mesh = ExactMesh(box({16, 0, 0}, {13, 9, 9}));
  expect_one("engine", DamageClass::citadel, 10000);
  engine.mesh = ExactMesh(box({16, 0, 0}, {13, 9, 9}) + box({16, 0, 0}, {12, 3, 3}));
  expect_one("hull", DamageClass::penetration, 3300);
}

TEST_F(Damage, OneShellDamagesEachShipOnce) {
  build(20);
  range.add_target(wall(0), {{"far", 900}}, {site + Vec3{100, 0, 0}}).compartments = {
      box_compartment("store", CompartmentKind::magazine, {-5, -9, -9}, {5, 9, 9})};
  const std::vector<DamageDealt> dealt = fire();
  ASSERT_EQ(dealt.size(), 2);
  EXPECT_EQ(dealt[0].damage_class, DamageClass::overpenetration);
  EXPECT_EQ(dealt[1].ship_id, 2);
  EXPECT_EQ(dealt[1].damage_class, DamageClass::citadel);
}

TEST_F(Damage, PenetrationsSaturateACompartment) {
  build(900).compartments[0].hit_points = 9000;
  std::vector<double> amounts;
  for (const DamageDealt& dealt : fire(6)) amounts.push_back(std::round(dealt.amount));
  EXPECT_EQ(amounts, (std::vector<double>{3300, 3300, 1650, 1650, 1000, 1000}));
}

TEST_F(Damage, CitadelHitsNeverSaturateAndTheLastTakesOnlyWhatIsLeft) {
  ShipClass& ship = build(300);
  ship.hit_points = 25000;
  ship.compartments[1].hit_points = 1;
  const std::vector<DamageDealt> dealt = fire(4);
  ASSERT_EQ(dealt.size(), 3);
  EXPECT_EQ(dealt[0].shell_id, 4);
  EXPECT_EQ(dealt[1].hit_points_left, 5000);
  EXPECT_EQ(dealt[2].amount, 5000);
  EXPECT_EQ(event_log.all<ShipSunk>().size(), 1);
}

}  // namespace
}  // namespace broadside::test
