#include "server/wire/events.hpp"

#include <gmock/gmock.h>

#include "broadside/arc.hpp"
#include "server/wire/content.hpp"
#include "server/wire/event_json.hpp"
#include "server/wire/hit_feed.hpp"
#include "server/wire/ship_state.hpp"
#include "server/wire/vectors.hpp"
#include "tests/proto/text_messages.hpp"
#include "tests/server/wire/barge.hpp"

namespace broadside {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// Two barges that lie still, broadside to broadside.
Match duel(double range_m, double time_scale, Vec3 origin_m = {}) {
  MatchSettings settings{.time_scale = time_scale};
  settings.rules.on_target_deg = 180;
  Match match(settings, test::barge_catalog());
  const Vec3 target_m = origin_m + Vec3{range_m, 0, 0};
  match.step(std::vector<Command>{SpawnShip{.pose = {origin_m}}, SpawnShip{.pose = {target_m}}});
  return match;
}

std::vector<v1::Event> fire_and_follow(Match& match) {
  const Vec3 aim_m = match.state().ships[1].pose.position_m + Vec3{0, 5, 0};
  std::vector<Command> commands{FireSalvo{.ship_id = 1, .aim_point_m = aim_m}};
  std::vector<v1::Event> events;
  do {
    for (const Event& event : match.step(commands).events) events.push_back(to_wire(event, match));
    commands.clear();
  } while (!match.state().shells.empty());
  return events;
}

void expect_arcs_to_meet_their_hits(const std::vector<v1::Event>& events) {
  int checked = 0;
  for (const v1::Event& launch : events) {
    if (!launch.has_shell_fired()) continue;
    const auto hit =
        std::ranges::find(events, launch.shell_fired().shell_id(),
                          [](const auto& event) { return event.plate_hit().shell_id(); });
    ASSERT_NE(hit, events.end());
    const auto [x, y, z] = arc_position_m(launch.shell_fired(), hit->time_s() - launch.time_s());
    EXPECT_LT(length(Vec3{x, y, z} - from_wire(hit->plate_hit().point_m())), 1);
    EXPECT_LT(launch.ByteSizeLong(), 400U);
    ++checked;
  }
  EXPECT_EQ(checked, 2);
}

TEST(Arc, RebuiltFromShellFiredAloneItIsWithinAMeterOfTheHitAtItsMoment) {
  for (const double range_m : {300, 2000, 8000, 15000, 22000}) {
    for (const double time_scale : {0.1, 1.0, 2.75, 10.0}) {
      for (const Vec3 origin_m : {Vec3{}, Vec3{-900'000, 0, 900'000}}) {
        SCOPED_TRACE(testing::Message() << range_m << " m at scale " << time_scale);
        Match match = duel(range_m, time_scale, origin_m);
        expect_arcs_to_meet_their_hits(fire_and_follow(match));
      }
    }
  }
}

TEST(Events, ALatecomerIsToldOfAShellJustAsTheOthersWere) {
  Match match = duel(15000, 1);
  for (int tick = 0; tick < 200; ++tick) {
    const double at_s = match.settings().time_s(match.state().tick) + (tick % 3) * 0.016;
    const Command launch = LaunchShell{0, 1, {0, 20, 0}, {0, 300, 600}, at_s};
    const v1::Event told = to_wire(match.step({&launch, 1}).events.at(0), match);
    const auto shell =
        std::ranges::find(match.state().shells, told.shell_fired().shell_id(), &Shell::id);
    ASSERT_EQ(event_json(launch_to_wire(*shell, match)), event_json(told));
  }
}

TEST(Events, JsonHasTheSchemasNamesAndShowsDefaults) {
  const Match match = duel(1000, 1);
  const PlateHit hit{.shell_id = 3,
                     .ship_id = 2,
                     .plate = "belt \"A\"\n",
                     .thickness_mm = 307,
                     .point_m = {1, 2, 3},
                     .ship_point_m = {4, 5, 6},
                     .speed_in_mps = 500,
                     .verdict = {.outcome = PlateOutcome::ricochet,
                                 .reason = PlateReason::too_oblique,
                                 .obliquity_deg = 61,
                                 .effective_mm = 535,
                                 .penetration_mm = 480,
                                 .ricochet_chance = 1,
                                 .speed_out_mps = 400},
                     .velocity_out_mps = {0, 0, 400}};
  EXPECT_EQ(event_json({0, 0.25, hit}, match),
            R"({"tick":0,"time_s":0.25,"plate_hit":{"shell_id":3,"ship_id":2,)"
            R"("plate":"belt \"A\"\n","outcome":"PLATE_OUTCOME_RICOCHET",)"
            R"("point_m":{"x":1,"y":2,"z":3},"ship_point_m":{"x":4,"y":5,"z":6},)"
            R"("obliquity_deg":61,"thickness_mm":307,"effective_mm":535,"penetration_mm":480,)"
            R"("speed_in_mps":500,"speed_out_mps":400,"velocity_out_mps":{"x":0,"y":0,"z":400},)"
            R"("fuze_armed":false,"part":"hull","reason":"PLATE_REASON_TOO_OBLIQUE",)"
            R"("ricochet_chance":1}})");
}

TEST(Events, AShipThatCannotSinkIsNotToldAsHavingNothingLeft) {
  const Match match = duel(1000, 1);
  EXPECT_THAT(event_json({0, 0, DamageDealt{}}, match), Not(HasSubstr("hit_points_left")));
  EXPECT_THAT(event_json({0, 0, DamageDealt{.hit_points_left = 0}}, match),
              HasSubstr(R"("hit_points_left":0)"));
}

TEST(Events, FireFragmentsAndCompartmentsHaveTheirFields) {
  const Match match = duel(1000, 1);
  EXPECT_THAT(
      event_json({0, 0, DamageDealt{.cause = DamageCause::fire}}, match),
      HasSubstr(
          R"("damage_class":"DAMAGE_CLASS_UNSPECIFIED","amount":0,"cause":"DAMAGE_CAUSE_FIRE")"));
  EXPECT_THAT(event_json({0, 0, ShellEnded{1, EndReason::burst, {5, 5, 5}, {{6, 4.5, 5}}}}, match),
              HasSubstr(R"("fragments_cm":[100,-50,0])"));
  EXPECT_THAT(
      event_json({0, 0, CompartmentChanged{2, "bow", CompartmentChange::flooding_started, 9}},
                 match),
      HasSubstr(
          R"({"ship_id":2,"compartment":"bow","change":"COMPARTMENT_CHANGE_FLOODING_STARTED","shell_id":9})"));
}

TEST(Snapshots, ShowFiresToAllAndOtherTroubleOnlyToTheShipsOwnTeam) {
  const Ship ship{.team = 1,
                  .compartments = {{.module = ModuleState::destroyed},
                                   {.fire = Fire{}},
                                   {.inflow_m3_per_s = 1},
                                   {.module = ModuleState::disabled}},
                  .repair_at_tick = 60,
                  .exposure = {Teams::all()}};
  const Match match({}, test::barge_catalog(), {.ships = {ship}});
  v1::Snapshot snapshot;
  write_snapshot(match, 1, snapshot);
  EXPECT_EQ(snapshot.ships(0).ShortDebugString(),
            "burning: 1 flooding: 2 disabled: 3 destroyed: 0 repair_in_s: 2");
  write_snapshot(match, 2, snapshot);
  EXPECT_EQ(snapshot.ships(0).ShortDebugString(), "burning: 1");
}

std::vector<std::string> feed_lines(const std::vector<std::string>& events,
                                    HitFeed::Misses misses = HitFeed::Misses::skip) {
  HitFeed feed(to_wire(*test::barge_catalog()), misses);
  feed.add(test::parse<v1::Event>("ship_joined { ship_id: 1 player_name: 'Ada' }"));
  feed.add(test::parse<v1::Event>("shell_fired { shell_id: 7 shell_type: 'heavy_ap' ship_id: 1 }"));
  for (const std::string& event : events) feed.add(test::parse<v1::Event>(event));
  std::vector<std::string> lines;
  for (const HitFeed::Line& line : feed.take_lines()) lines.push_back(line.text);
  EXPECT_THAT(feed.take_lines(), IsEmpty());
  return lines;
}

TEST(HitFeed, TellsAShellPlateByPlate) {
  EXPECT_THAT(
      feed_lines({"plate_hit { shell_id: 7 ship_id: 2 plate: 'hull' thickness_mm: 38 "
                  "  effective_mm: 42 penetration_mm: 560 obliquity_deg: 31 "
                  "  outcome: PLATE_OUTCOME_PENETRATED point_m { x: 14210 } }",
                  "plate_hit { shell_id: 7 ship_id: 2 plate: 'belt' thickness_mm: 307 "
                  "  effective_mm: 340 penetration_mm: 550 obliquity_deg: 31.2 "
                  "  outcome: PLATE_OUTCOME_PENETRATED }",
                  "shell_ended { shell_id: 7 reason: END_REASON_BURST }",
                  "damage_dealt { shell_id: 7 ship_id: 2 compartment: 'engines' amount: 13500 "
                  "  damage_class: DAMAGE_CLASS_CITADEL hit_points_left: 0 }"}),
      ElementsAre("406 mm AP, 14.2 km: hull 38 mm through, belt 307 mm at 31° through, burst"
                  " | Ada hit ship 2: citadel in engines, 13500 damage, sunk"));
}

TEST(HitFeed, TellsWhatElseAShellDidAndOfAShipThatBlowsUp) {
  EXPECT_THAT(feed_lines({"compartment_changed { shell_id: 7 ship_id: 2 compartment: 'bow' change: "
                          "COMPARTMENT_CHANGE_FIRE_STARTED }",
                          "shell_ended { shell_id: 7 reason: END_REASON_BURST }",
                          "damage_dealt { ship_id: 1 cause: DAMAGE_CAUSE_FIRE hit_points_left: 5 }",
                          "damage_dealt { ship_id: 1 compartment: 'magazine' cause: "
                          "DAMAGE_CAUSE_DETONATION hit_points_left: 0 }"}),
              ElementsAre("406 mm AP, 0 m: burst | Ada hit ship 2: no damage, bow on fire",
                          "Ada sinks: magazine blew up"));
}

TEST(HitFeed, TellsOfCollisionsAndOfWhatElseSinksAShip) {
  EXPECT_THAT(
      feed_lines({"ships_collided { ship_id: 1 closing_speed_mps: 4.2 }",
                  "ships_collided { ship_id: 1 other_ship_id: 2 closing_speed_mps: 17 }",
                  "damage_dealt { ship_id: 2 cause: DAMAGE_CAUSE_RAMMING hit_points_left: 0 }",
                  "damage_dealt { ship_id: 1 cause: DAMAGE_CAUSE_DIRECTOR hit_points_left: 0 }"}),
      ElementsAre("Ada runs aground at 4 m/s", "Ada collides with ship 2 at 17 m/s",
                  "ship 2 sinks after the collision", "Ada sinks by the director's order"));
}

TEST(HitFeed, TellsOfWaterAndKeepsNamesFromSteeringATerminal) {
  EXPECT_THAT(feed_lines({"water_entered { shell_id: 7 point_m { z: 950 } }",
                          R"(plate_hit { shell_id: 7 ship_id: 2 plate: '\033[2J' thickness_mm: 50.8
                               obliquity_deg: 70 outcome: PLATE_OUTCOME_STOPPED })",
                          "shell_ended { shell_id: 7 reason: END_REASON_STOPPED }"}),
              ElementsAre("406 mm AP, 950 m: into the water, \\x1b[2J 50.8 mm at 70° stopped"
                          " | Ada hit ship 2: no damage"));
}

TEST(HitFeed, TellsOfMissesOnlyWhenAskedAndOfUnknownShellsNever) {
  const std::vector<std::string> miss{"water_entered { shell_id: 7 point_m { x: 3000 z: 4000 } }",
                                      "shell_ended { shell_id: 7 reason: END_REASON_SPLASH }",
                                      "shell_ended { shell_id: 8 reason: END_REASON_SPLASH }", ""};
  EXPECT_THAT(feed_lines(miss), IsEmpty());
  EXPECT_THAT(feed_lines(miss, HitFeed::Misses::tell), ElementsAre("406 mm AP, 5.0 km: splash"));
}

}  // namespace
}  // namespace broadside
