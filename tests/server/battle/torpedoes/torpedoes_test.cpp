#include <set>
#include <utility>

#include "server/battle/torpedoes/blast.hpp"
#include "server/battle/torpedoes/launch.hpp"
#include "server/battle/vision/event_cursor.hpp"
#include "tests/server/battle/equipped_fixture.hpp"

namespace broadside::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Field;
using testing::FieldsAre;
using testing::IsEmpty;

struct Torpedoes : EquippedTest {
  ShellType& type() { return range.catalog.shell_types[torpedo]; }

  // Returns all that a team is told in this time.
  EventLog told_to(Team team, double seconds, std::vector<Command> commands) {
    EventLog told;
    for (int i = 0; i < seconds * range.settings.tick_hz; ++i) {
      for (EventCursor cursor(step(std::exchange(commands, {}))); !cursor.is_at_end();) {
        const Event& event = cursor.next().event;
        if (event.known_to.has(team)) told.events.push_back(event);
      }
    }
    return told;
  }
};

TEST_F(Torpedoes, DepthAndPlatesBeforeTheVitalsLessenTheDamageAsTheEventSays) {
  step({at(1, 0), torpedo_from(-516)});
  wait_s(6);
  const TorpedoEnded ended = event_log.all<TorpedoEnded>().at(0);
  EXPECT_EQ(ended.reason, EndReason::burst);
  EXPECT_NEAR(event_log.time_of<TorpedoEnded>(), 5, 1e-6);
  const TorpedoHit& hit = ended.hit.value();
  EXPECT_NEAR(length(hit.ship_point_m - Vec3{-16, -2, 0}), 0, 1e-5);
  EXPECT_EQ(hit.vitals, "engine");
  EXPECT_NEAR(hit.depth_m, 5, 1e-5);
  EXPECT_THAT(hit.plates,
              ElementsAre(FieldsAre("hull", 30, 0), FieldsAre("bulkhead", 100, DoubleNear(3, 1e-5)),
                          FieldsAre("wall", 80, DoubleNear(5, 1e-5))));
  const double blast = std::pow(0.5, 5.0 / 10) * std::pow(0.5, 210.0 / 200);
  EXPECT_NEAR(hit.depth_share * hit.plates_share, blast, 1e-6);
  EXPECT_NEAR(hit.damage_share, 0.4 + 0.6 * blast, 1e-6);

  const DamageDealt damage = event_log.all<DamageDealt>().at(0);
  EXPECT_EQ(damage.cause, DamageCause::torpedo);
  EXPECT_EQ(damage.torpedo_id, ended.torpedo_id);
  EXPECT_EQ(damage.amount, 10'000 * hit.damage_share);
  EXPECT_THAT(
      event_log.all<CompartmentChanged>(),
      ElementsAre(FieldsAre(1, "hull", CompartmentChange::flooding_started, 0, ended.torpedo_id),
                  FieldsAre(1, "engine", CompartmentChange::module_disabled, 0, ended.torpedo_id)));
  EXPECT_NEAR(ship().compartments[1].module_harm, 10'000 * 0.33 * blast, 0.01);
  EXPECT_GT(ship().flooded_share, 0);
}

TEST_F(Torpedoes, TheNearestPointOfAMeshIsNoFartherThanAnyOfItsSeams) {
  Random random = seeded(4);
  Compartment& engine = ship_class().compartments[1];
  engine.mesh = ExactMesh(lumpy_hull({11, 8, 50}, 6, 0.7, random));
  for (int i = 0; i < 100; ++i) {
    const Vec3 burst_m{-16, random.uniform(-9, 0), random.uniform(-120, 120)};
    const double depth_m =
        trace_blast(ship_class(), {burst_m, {1, 0, 0}, 0}, rules()).to_vitals.value().depth_m;
    double sampled_m = 1e9;
    for (int j = 0; j < 3000; ++j) {
      sampled_m = std::min(sampled_m, length(point_on_a_seam(*engine.mesh, random) - burst_m));
    }
    ASSERT_LE(depth_m, sampled_m + 1e-9) << i;
    ASSERT_GT(depth_m, sampled_m - 1) << i;
  }
}

// Each runs through an edge or a corner of a closed hull, and half of them reach it just as a tick
// ends.
TEST_F(Torpedoes, EachMeetsASeamExactlyOnce) {
  Random random = seeded(5);
  const ExactMesh hull(lumpy_hull({16, 10, 130}, 10, 0.8, random));
  ship_class().armor = hull;
  ship_class().compartments.clear();
  type().torpedo.arming_m = 0;
  rules().shell_width_share = 0;
  for (long i = 0; i < trials(1500); ++i) {
    const Vec3 seam_m = point_on_a_seam(hull, random);
    const Vec3 inward = direction({-seam_m.x, 0, -seam_m.z});
    if (length(inward) == 0 || !hull.encloses(seam_m + inward * 0.01) ||
        hull.encloses(seam_m - inward * 0.01))
      continue;
    const double run_m = 100 / range.settings.tick_hz * (i % 2 == 0 ? 2 : random.uniform(1, 2));
    if (hull.count_crossings({seam_m - inward * run_m, seam_m - inward * 0.01}) > 0) continue;

    battle.reset();
    event_log = {};
    step({SpawnShip{.pose = {{0, -2 - seam_m.y, 0}}, .drift = Drift{}},
          LaunchTorpedo{torpedo, no_ship, seam_m - inward * run_m,
                        math::atan2(inward.x, inward.z)}});
    wait_s(0.2);
    const std::vector<TorpedoEnded> ends = event_log.all<TorpedoEnded>();
    ASSERT_EQ(ends.size(), 1) << i;
    ASSERT_LT(length(ends[0].hit.value().ship_point_m - seam_m), 0.01) << i;
    ASSERT_EQ(event_log.all<DamageDealt>().size(), 1) << i;
  }
}

TEST_F(Torpedoes, OnePassesUnderAShallowShipAndExpiresAtItsRange) {
  type().torpedo.depth_m = 10.01;
  step({at(1, 0), torpedo_from(-500)});
  wait_s(81);
  const TorpedoEnded ended = event_log.all<TorpedoEnded>().at(0);
  EXPECT_EQ(ended.reason, EndReason::expired);
  EXPECT_NEAR(ended.point_m.x, 7500, 1e-6);
  EXPECT_THAT(battle->state().torpedoes, IsEmpty());
}

TEST_F(Torpedoes, OneIsADudBeforeItArmsIsStoppedByLandAndSparesItsOwnShip) {
  map().islands.emplace_back(quad({300, 0, 0}, {0, 0, 2000}, {0, 20, 0}));
  step({at(1, 0), torpedo_from(-215), torpedo_from(-250, 0, 1)});
  wait_s(6);
  EXPECT_THAT(event_log.all<TorpedoEnded>(),
              ElementsAre(Field(&TorpedoEnded::reason, EndReason::dud),
                          Field(&TorpedoEnded::reason, EndReason::terrain)));
  EXPECT_THAT(event_log.all<DamageDealt>(), IsEmpty());
}

TEST_F(Torpedoes, TubesTurnThenLaunchAFanFromOneMountAndShowNoFlash) {
  ship_class().turrets.push_back(ship_class().turrets[1]);
  step({at(1, 0)});
  const FireSalvo fan{1, tubes_battery, torpedo, {50'000, 0, -20}};
  EXPECT_EQ(order(fan), Refusal::not_on_target);
  wait_s(1.5);
  EXPECT_EQ(order(fan), std::nullopt);
  std::vector<double> courses_deg;
  for (const TorpedoSeen& seen : event_log.all<TorpedoSeen>()) {
    courses_deg.push_back(degrees(std::atan2(seen.velocity_mps.x, seen.velocity_mps.z)));
  }
  EXPECT_THAT(courses_deg,
              ElementsAre(DoubleNear(89, 1e-9), DoubleNear(90, 1e-9), DoubleNear(91, 1e-9)));
  EXPECT_EQ(order(fan), std::nullopt);
  EXPECT_EQ(order(fan), Refusal::reloading);
  EXPECT_EQ(ship().score.torpedoes_launched, 6);
  EXPECT_EQ(ship().exposure.flash_until_s, 0);
  EXPECT_EQ(order(LaunchShell{.shell_type = torpedo}), Refusal::unknown_shell_type);
  EXPECT_EQ(order(LaunchTorpedo{.shell_type = 0}), Refusal::unknown_shell_type);
}

TEST_F(Torpedoes, TubesDoNotLaunchIntoTheirOwnShip) {
  ship_class().turrets[0].armor = ExactMesh(quad({0, 30, 45}, {4, 0, 0}, {0, 2, 0}, 1));
  step({at(1, 0)});
  EXPECT_EQ(order(FireSalvo{1, tubes_battery, torpedo, {0, 0, 5000}}), Refusal::blind_sector);
}

TEST_F(Torpedoes, IdsAreUniqueAndTheirNumberIsLimited) {
  std::set<TorpedoId> ids;
  const auto& receipts = step(std::vector<Command>(torpedoes_max + 1, torpedo_from(0))).receipts;
  for (const Receipt& receipt : receipts) ids.insert(receipt.id);
  EXPECT_EQ(ids.size(), torpedoes_max + 1);
  EXPECT_EQ(receipts.back().refusal, Refusal::too_many_shells);
}

TEST_F(Torpedoes, AnEnemyLearnsOfOneOnlyNearbyAndNeverOfItsShip) {
  range.settings.fog_of_war = true;
  ship_class().detection_m = 3000;
  step({at(1, -5000), at(2, 0)});
  const EventLog told = told_to(2, 55, {torpedo_from(-5000, 0, 1)});
  const std::vector<TorpedoSeen> seen = told.all<TorpedoSeen>();
  ASSERT_EQ(seen.size(), 1);
  EXPECT_TRUE(seen[0].seen_running);
  EXPECT_EQ(seen[0].ship_id, no_ship);
  EXPECT_NEAR(seen[0].from_m.x, -990, 10.1);
  EXPECT_EQ(told.all<TorpedoEnded>().at(0).hit.value().ship_id, 2);
  EXPECT_EQ(told.all<DamageDealt>().at(0).attacker_id, no_ship);
  EXPECT_EQ(ship(1).score.torpedoes_hit, 1);
  EXPECT_THAT(event_log.all<ShipSighted>(), testing::Contains(FieldsAre(2, 1, true)));
}

TEST_F(Torpedoes, AHydrophoneFindsOneSoonerAndBehindLand) {
  range.settings.fog_of_war = true;
  map().islands.emplace_back(quad({-1000, 0, 0}, {0, 0, 2000}, {0, 200, 0}));
  step({at(2, 0), UseConsumable{1, "hydrophone"}});
  EXPECT_NEAR(told_to(2, 15, {torpedo_from(-4000)}).all<TorpedoSeen>().at(0).from_m.x, -2990, 10.1);
}

TEST_F(Torpedoes, OneThatWasNeverSeenIsAnnouncedAsItHits) {
  range.settings.fog_of_war = true;
  type().torpedo.detection_m = 0;
  const EventLog told = told_to(2, 6, {at(2, 0), torpedo_from(-500)});
  EXPECT_TRUE(std::holds_alternative<TorpedoSeen>(told.events.at(0).what));
  EXPECT_TRUE(std::holds_alternative<TorpedoEnded>(told.events.at(1).what));
}

}  // namespace
}  // namespace broadside::test
