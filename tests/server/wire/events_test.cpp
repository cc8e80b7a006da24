#include "server/wire/events.hpp"

#include <gmock/gmock.h>

#include "broadside/arc.hpp"
#include "server/wire/content.hpp"
#include "server/wire/event_json.hpp"
#include "server/wire/snapshot.hpp"
#include "server/wire/vectors.hpp"
#include "tests/server/wire/test_catalog.hpp"

namespace broadside {
namespace {

using testing::HasSubstr;
using testing::Not;

// Two stationary barges, broadside to broadside.
Battle duel(double range_m, double time_scale, Vec3 origin_m = {}) {
  BattleSettings settings{.time_scale = time_scale};
  settings.rules.on_target_deg = 180;
  Battle battle(settings, test::barge_catalog());
  const Vec3 target_m = origin_m + Vec3{range_m, 0, 0};
  battle.step(std::vector<Command>{SpawnShip{.pose = {origin_m}}, SpawnShip{.pose = {target_m}}});
  return battle;
}

std::vector<v1::Event> fire_and_follow(Battle& battle) {
  const Vec3 aim_m = battle.state().ships[1].pose.position_m + Vec3{0, 5, 0};
  std::vector<Command> commands{FireSalvo{.ship_id = 1, .aim_point_m = aim_m}};
  std::vector<v1::Event> events;
  do {
    for (const Event& event : battle.step(commands).events)
      events.push_back(to_wire(event, battle));
    commands.clear();
  } while (!battle.state().shells.empty());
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
        Battle battle = duel(range_m, time_scale, origin_m);
        expect_arcs_to_meet_their_hits(fire_and_follow(battle));
      }
    }
  }
}

TEST(Events, ALatecomerIsToldOfAShellJustAsTheOthersWere) {
  Battle battle = duel(15000, 1);
  for (int tick = 0; tick < 200; ++tick) {
    const double at_s = battle.settings().time_s(battle.state().tick) + (tick % 3) * 0.016;
    const Command launch = LaunchShell{0, 1, {0, 20, 0}, {0, 300, 600}, at_s};
    const v1::Event emitted = to_wire(battle.step({&launch, 1}).events.at(0), battle);
    const auto shell =
        std::ranges::find(battle.state().shells, emitted.shell_fired().shell_id(), &Shell::id);
    ASSERT_EQ(event_json(launch_to_wire(*shell, battle)), event_json(emitted));
  }
}

TEST(Events, JsonHasTheSchemasNamesAndShowsDefaults) {
  const Battle battle = duel(1000, 1);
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
  EXPECT_EQ(
      event_json({0, 0.25, hit}, battle),
      R"({"tick":0,"time_s":0.25,"plate_hit":{"shell_id":3,"ship_id":2,)"
      R"("plate":"belt \"A\"\n","outcome":"PLATE_OUTCOME_RICOCHET",)"
      R"("point_m":{"x":1,"y":2,"z":3},"ship_point_m":{"x":4,"y":5,"z":6},)"
      R"("obliquity_deg":61,"thickness_mm":307,"effective_mm":535,"penetration_mm":480,)"
      R"("speed_in_mps":500,"speed_out_mps":400,"velocity_out_mps":{"x":0,"y":0,"z":400},)"
      R"("fuze_armed":false,"part":"hull","reason":"PLATE_REASON_TOO_OBLIQUE",)"
      R"("ricochet_chance":1,"armor":"ARMOR_KIND_HOMOGENEOUS","limit_speed_mps":0,)"
      R"("path_mm":0,"turn_deg":0,"uncapped_extra_share":0,"loses_cap":false,"breaks_up":false}})");
}

TEST(Events, AShipThatCannotSinkIsNotToldAsHavingNothingLeft) {
  const Battle battle = duel(1000, 1);
  EXPECT_THAT(event_json({0, 0, DamageDealt{}}, battle), Not(HasSubstr("hit_points_left")));
  EXPECT_THAT(event_json({0, 0, DamageDealt{.hit_points_left = 0}}, battle),
              HasSubstr(R"("hit_points_left":0)"));
}

TEST(Events, FireFragmentsAndCompartmentsHaveTheirFields) {
  const Battle battle = duel(1000, 1);
  EXPECT_THAT(
      event_json({0, 0, DamageDealt{.cause = DamageCause::fire}}, battle),
      HasSubstr(
          R"("damage_class":"DAMAGE_CLASS_UNSPECIFIED","amount":0,"cause":"DAMAGE_CAUSE_FIRE")"));
  EXPECT_THAT(event_json({0, 0, ShellEnded{1, EndReason::burst, {5, 5, 5}, {{6, 4.5, 5}}}}, battle),
              HasSubstr(R"("fragments_cm":[100,-50,0])"));
  EXPECT_THAT(
      event_json({0, 0, CompartmentChanged{2, "bow", CompartmentChange::flooding_started, 9}},
                 battle),
      HasSubstr(
          R"({"ship_id":2,"compartment":"bow","change":"COMPARTMENT_CHANGE_FLOODING_STARTED","shell_id":9,)"));
}

TEST(Snapshots, ShowFiresToAllAndOtherTroubleOnlyToTheShipsOwnTeam) {
  const Ship ship{.team = 1,
                  .compartments = {{.module = ModuleState::destroyed},
                                   {.fire = FireState{}},
                                   {.is_flooding = true},
                                   {.module = ModuleState::disabled}},
                  .repair_at_tick = 60,
                  .exposure = {Teams::all()}};
  const Battle battle({}, test::barge_catalog(), {.ships = {ship}});
  v1::Snapshot snapshot;
  write_snapshot(battle, 1, snapshot);
  EXPECT_EQ(snapshot.ships(0).ShortDebugString(),
            "burning: 1 flooding: 2 disabled: 3 destroyed: 0 repair_in_s: 2");
  write_snapshot(battle, 2, snapshot);
  EXPECT_EQ(snapshot.ships(0).ShortDebugString(), "burning: 1");
}

}  // namespace
}  // namespace broadside
