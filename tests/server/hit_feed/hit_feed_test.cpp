#include "server/hit_feed/hit_feed.hpp"

#include <gmock/gmock.h>

#include "server/wire/content.hpp"
#include "tests/proto/text_messages.hpp"
#include "tests/server/wire/test_catalog.hpp"

namespace broadside {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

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

TEST(HitFeed, TellsATorpedoApartFromAShellWithTheSameId) {
  EXPECT_THAT(
      feed_lines(
          {"torpedo_seen { torpedo_id: 7 shell_type: 'eel' ship_id: 1 }",
           "torpedo_seen { torpedo_id: 8 shell_type: 'eel' }",
           "torpedo_ended { torpedo_id: 8 reason: END_REASON_EXPIRED }",
           ("torpedo_ended { torpedo_id: 7 reason: END_REASON_BURST point_m { x: 4200 } hit { "
            "  ship_id: 2 plate: 'hull' vitals: 'engines' depth_m: 5.2 damage_share: 0.6 "
            "  plates { thickness_mm: 38 } plates { thickness_mm: 45 } } }"),
           "damage_dealt { torpedo_id: 7 ship_id: 2 amount: 11400 cause: DAMAGE_CAUSE_TORPEDO }",
           ("compartment_changed { torpedo_id: 7 ship_id: 2 compartment: 'midships' change: "
            "  COMPARTMENT_CHANGE_FLOODING_STARTED }")}),
      ElementsAre("eel, 4.2 km: burst on hull, 5.2 m and 83 mm of plate from engines, for 60%"
                  " | Ada hit ship 2: 11400 damage, midships flooding"));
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

TEST(HitFeed, TellsOfWaterAndEscapesControlCharactersInNames) {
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
  EXPECT_THAT(feed_lines(miss, HitFeed::Misses::include), ElementsAre("406 mm AP, 5.0 km: splash"));
}

TEST(HitFeed, TellsOfGapsEdgesCapsTurnsSkipsAndDuds) {
  const std::string hit =
      "plate_hit { shell_id: 7 ship_id: 2 plate: 'a' thickness_mm: 90 "
      "outcome: PLATE_OUTCOME_PENETRATED ";
  EXPECT_THAT(
      feed_lines({"water_entered { shell_id: 7 fall_deg: 4.2 skip_velocity_mps { x: 1 } }",
                  hit + "opening_mm: 0 loses_cap: true turn_deg: 0.1 }",
                  hit + "path_mm: 2000 uncapped_extra_share: 0.3 turn_deg: 15.2 breaks_up: true }",
                  "shell_ended { shell_id: 7 reason: END_REASON_DUD is_broken: true }"}),
      ElementsAre("406 mm AP, 0 m: skipped off the water at 4.2°, a 90 mm at 0° through (did not "
                  "fit a gap of 0 mm; lost its cap), a 90 mm at 0° through (by its edge, a path of "
                  "2000 mm; no cap, so 30% thicker; turned 15°; broke up), dud"
                  " | Ada hit ship 2: no damage"));
  EXPECT_THAT(
      feed_lines({hit + "}",
                  "shell_ended { shell_id: 7 reason: END_REASON_SPLASH has_faulty_fuze: true }"}),
      ElementsAre(testing::HasSubstr("through, splash, dud |")));
}

TEST(HitFeed, TellsOfNearMissesAndOfShipsThatSinkByWater) {
  EXPECT_THAT(
      feed_lines({"water_entered { shell_id: 7 }",
                  "shell_ended { shell_id: 7 reason: END_REASON_BURST }",
                  ("compartment_changed { shell_id: 7 ship_id: 2 compartment: 'bow' change: "
                   "COMPARTMENT_CHANGE_FLOODING_STARTED }"),
                  "damage_dealt { ship_id: 2 cause: DAMAGE_CAUSE_FLOODING hit_points_left: 0 }",
                  "ship_sunk { ship_id: 2 attacker_id: 1 cause: SINKING_CAUSE_FOUNDERED }",
                  "ship_sunk { ship_id: 1 cause: SINKING_CAUSE_CAPSIZED }",
                  "ship_sunk { ship_id: 3 cause: SINKING_CAUSE_DAMAGE }"}),
      ElementsAre("406 mm AP, 0 m: burst on the water as a near miss | Ada hit ship 2: no damage, "
                  "bow flooding",
                  "ship 2 sinks by flooding: it foundered, holed by Ada",
                  "Ada sinks by flooding: it capsized"));
}

}  // namespace
}  // namespace broadside
