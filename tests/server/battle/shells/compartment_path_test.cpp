// What a shell has entered, where it ends and whether it is wet all follow from its path.

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "ballistics/math.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

const auto is_of_class = [](DamageClass damage_class) {
  return Field(&DamageDealt::damage_class, damage_class);
};

// A citadel from x = 0 to 20, with more armor around it.
FiringRange citadel_with(const Triangles& armor, std::vector<Plate> plates, double proud_m = 0) {
  FiringRange range;
  range.add_target(armor, std::move(plates)).compartments = {
      box_compartment("vitals", CompartmentKind::citadel, {-proud_m, -9, -9}, {20, 9, 9})};
  return range;
}

TEST(CompartmentPath, ASkinJustBeforeABeltLetsNothingIntoTheCitadel) {
  for (const ShellKind kind : {ShellKind::ap, ShellKind::he, ShellKind::sap}) {
    for (const double gap_m : {0.0, 3e-6, 5e-6, 2e-5, 1e-4, 0.005, 0.05}) {
      FiringRange range = citadel_with(wall(-gap_m, 0) + wall(0, 1), {{"skin", 5}, {"belt", 2000}});
      if (kind != ShellKind::ap) range.shell() = bursting_shell(kind);
      EXPECT_THAT(range.fire(site - Vec3{50, 0, 0}, {700, 0, 0}).all<DamageDealt>(), IsEmpty())
          << gap_m;
    }
  }
}

TEST(CompartmentPath, AShellStoppedJustOutsideACitadelThatItHasLeftOverpenetrates) {
  for (const Triangles& back : {wall(20, 0), Triangles{}}) {
    const FiringRange range =
        citadel_with(wall(0, 0) + back + wall(20.005, 1), {{"skin", 5}, {"belt", 2000}});
    EXPECT_THAT(range.fire(site - Vec3{50, 0, 0}, {700, 0, 0}).all<DamageDealt>(),
                ElementsAre(is_of_class(DamageClass::overpenetration)));
  }
}

TEST(CompartmentPath, ACompartmentThatMissesItsArmorByRoundingLiesOnIt) {
  const Vec3 from_m = site - Vec3{50, 0, 0};
  EXPECT_THAT(
      citadel_with(wall(0), {{"belt", 2000}}, 0.005).fire(from_m, {700, 0, 0}).all<DamageDealt>(),
      IsEmpty());
  EXPECT_THAT(citadel_with(wall(0, 0) + wall(20.001, 1), {{"skin", 5}, {"belt", 2000}})
                  .fire(from_m, {700, 0, 0})
                  .all<DamageDealt>(),
              ElementsAre(is_of_class(DamageClass::citadel)));
}

TEST(CompartmentPath, AShellEntersACompartmentFarBehindThePlateAtAnyTickRate) {
  for (const double tick_hz : {5.0, 30.0, 240.0}) {
    FiringRange range = citadel_with(wall(-15), {{"skin", 5}});
    range.settings.tick_hz = tick_hz;
    EXPECT_THAT(range.fire(site - Vec3{50, 0, 0}, {700, 0, 0}).all<DamageDealt>(),
                ElementsAre(is_of_class(DamageClass::overpenetration)));
    EXPECT_THAT(range.fire(site + Vec3{-50, 12, 0}, {700, 0, 0}).all<DamageDealt>(), IsEmpty());
  }
}

TEST(CompartmentPath, HeThatBeatsASlabBurstsBehindIt) {
  FiringRange range = citadel_with(box({-0.025, 0, 0}, {0.025, 9, 9}), {{"slab", 50, 1, true}});
  range.shell() = bursting_shell(ShellKind::he);
  EXPECT_THAT(range.fire(site - Vec3{50, 0, 0}, {700, 0, 0}).all<DamageDealt>(),
              ElementsAre(is_of_class(DamageClass::citadel)));
}

// Boxes of armor nest around a magazine, which fills the innermost.
RC_GTEST_PROP(CompartmentPath, NoShellHarmsACompartmentThatItCouldNotReach, (std::uint64_t seed)) {
  Random random = seeded(seed);
  const Vec3 inner_m = Vec3{6, 4, 12} + point_within({2, 2, 2}, random);
  Triangles armor;
  std::vector<Plate> plates;
  double out_m = 0;
  const auto layers = static_cast<std::uint32_t>(2 + random.bits() % 3);
  const auto thick = static_cast<std::uint32_t>(random.bits() % layers);
  for (std::uint32_t layer = 0; layer < layers; ++layer) {
    armor = armor + box({}, inner_m + Vec3{out_m, out_m, out_m}, layer);
    plates.push_back(
        {std::to_string(layer), layer == thick ? random.uniform(80, 900) : random.uniform(3, 30)});
    const double any = random.uniform();
    out_m += random.bits() % 8 == 0 ? 0 : 0.05 * any * any * any * any;
  }

  FiringRange range;
  range.settings.rules.shell_lifetime_s = 0.3;
  range.settings.rules.fragment_penetration_calibers = 0;
  range.catalog.shell_types = {ap_shell(), bursting_shell(ShellKind::he),
                               bursting_shell(ShellKind::sap)};
  const Pose pose{site, random.uniform(0, 6), random.uniform(-0.2, 0.2)};
  const Drift drift = random.bits() % 2 == 0 ? Drift{} : Drift{{9, 0, 12}, 0.1};
  ShipClass& ship = range.add_target(armor, plates, pose, drift);
  ship.compartments = {box_compartment("vitals", CompartmentKind::engine, -inner_m, inner_m)};
  if (random.bits() % 2 == 0) ship.compartments[0].mesh = ExactMesh(box({}, inner_m));

  std::vector<LaunchShell> shots;
  for (std::uint32_t i = 0; i < 60; ++i) {
    const Vec3 aim_m =
        i % 2 == 0 ? point_on_a_seam(ship.armor, random) : point_within(inner_m, random);
    const Vec3 from_m = site + direction(point_within({1, 1, 1}, random)) * 25;
    shots.push_back(
        {.shell_type = i % 3,
         .from_m = from_m,
         .velocity_mps = direction(CoordinateFrame(pose).world_from_ship(aim_m) - from_m) *
                         random.uniform(200, 800)});
  }
  const EventLog event_log = range.fire(shots);

  std::vector<bool> is_inside(shots.size() + 1);
  for (const PlateHit& hit : event_log.all<PlateHit>()) {
    if (hit.plate == "0" && hit.verdict.outcome == PlateOutcome::penetrated) {
      is_inside[hit.shell_id] = true;
    }
  }
  for (const DamageDealt& damage : event_log.all<DamageDealt>())
    RC_ASSERT(is_inside[damage.shell_id]);
  for (const CompartmentChanged& change : event_log.all<CompartmentChanged>()) {
    RC_ASSERT(is_inside[change.shell_id]);
  }
}

FiringRange barge(Vec3 compartment_half_m) {
  FiringRange range;
  range.add_target(box({}, {10.5, 6, 60}), {{"hull", 25}}, {}).compartments = {
      box_compartment("hull", CompartmentKind::hull, -compartment_half_m, compartment_half_m)};
  return range;
}

TEST(CompartmentPath, AShellThatLeavesACompartmentUnderWaterSplashes) {
  const EventLog event_log = barge({14, 6, 70}).fire({-20, 1.5, 65}, {480, -100, 0});
  EXPECT_EQ(event_log.outline(), "water; splash");
  EXPECT_NEAR(event_log.all<WaterEntered>().at(0).point_m.x, 14, 1e-6);
  EXPECT_THAT(event_log.all<DamageDealt>(), IsEmpty());
}

TEST(CompartmentPath, ACompartmentInsetFromTheHullIsHoledAndDry) {
  const EventLog event_log = barge({10.4, 5.9, 59.9}).fire({-14, 0.5, 0}, {400, -100, 0});
  EXPECT_EQ(event_log.outline(), "water, hull through; burst");
  EXPECT_THAT(event_log.all<CompartmentChanged>(),
              ElementsAre(Field(&CompartmentChanged::change, CompartmentChange::flooding_started)));
}

RC_GTEST_PROP(CompartmentPath, NoShellEndsDeepUnderTheSeaOrExpiresInIt, (std::uint64_t seed)) {
  Random random = seeded(seed);
  FiringRange range;
  range.settings.tick_hz = std::array{5.0, 30.0, 240.0}[random.bits() % 3];
  range.settings.rules.shell_lifetime_s = 1;
  range.catalog.shell_types = {ap_shell(), bursting_shell(ShellKind::he),
                               bursting_shell(ShellKind::sap)};
  const Drift drift = random.bits() % 2 == 0 ? Drift{} : Drift{{9, 0, 12}, 0.1};
  ShipClass& ship =
      range.add_target(lumpy_hull({10, 6, 30}, 5, 0.7, random), {{"hull", 20}},
                       {{}, random.uniform(0, 6), 0, random.uniform(-0.3, 0.3)}, drift);
  for (int i = 0; i < 3; ++i) {
    const Vec3 center_m = point_within({4, 3, 15}, random);
    const Vec3 half_m = Vec3{8, 6, 15} + point_within({5, 4, 10}, random);
    ship.compartments.push_back(
        box_compartment("space", CompartmentKind::hull, center_m - half_m, center_m + half_m));
    if (i == 0) ship.compartments[0].mesh = ExactMesh(box(center_m, half_m));
  }

  std::vector<LaunchShell> shots;
  for (std::uint32_t i = 0; i < 60; ++i) {
    const Vec3 from_m = Vec3{0, 40, 0} + point_within({80, 30, 80}, random);
    const Vec3 aim_m = point_within({25, 0, 25}, random);
    shots.push_back(
        {.shell_type = i % 3, .from_m = from_m, .velocity_mps = direction(aim_m - from_m) * 600});
  }
  for (const ShellEnded& end : range.fire(shots).all<ShellEnded>()) {
    // The ship reaches 18 m down, and a fuze runs for 20 m more.
    RC_ASSERT(end.point_m.y > -40);
    RC_ASSERT(end.reason != EndReason::expired || end.point_m.y >= 0);
  }
}

}  // namespace
}  // namespace broadside::test
