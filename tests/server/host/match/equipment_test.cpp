// Torpedoes, smoke, consumables and effects, as clients order them and learn of them.

#include "tests/support/equipment.hpp"

#include "tests/server/host/host_fixture.hpp"

namespace broadside::test {
namespace {

class Equipment : public HostTest {
 protected:
  Equipment() {
    Catalog content = *test_catalog(6000);
    equip(content);
    content.ship_classes[0].detection_m = 7000;
    catalog = std::make_shared<const Catalog>(std::move(content));
    director = greet();
    director.create("seats: 4 fog_of_war: CHOICE_YES");
    director.say("join { role: ROLE_DIRECTOR match_id: 1 }");
    player = join("role: ROLE_PLAYER match_id: 1 team: 1");
    enemy = join("role: ROLE_PLAYER match_id: 1 team: 2");
    world.advance(0.5);
  }

  Peer director;
  Peer player;
  Peer enemy;
};

TEST_F(Equipment, OnlyItsOwnTeamLearnsOfAShipsConsumablesAndThatItIsSeen) {
  EXPECT_TRUE(player.snapshot().ships(0).detected());
  player.order(1, "use_consumable { name: 'Engine_Boost' }");
  player.order(2, "use_consumable { name: 'engine_boost' }");
  player.order(3, "use_consumable { name: 'tea' }");
  player.order(4, "set_secondaries { target_id: 2 hold_fire: true }");
  direct(director, {"damage_ship { ship_id: 1 amount: 100 }"});
  world.advance(0.2);
  EXPECT_THAT(player.results(), ElementsAre(carried_out, v1::REFUSAL_CONSUMABLE_NOT_READY,
                                            v1::REFUSAL_UNKNOWN_CONSUMABLE, carried_out));

  const v1::Event used = player.events(v1::Event::kConsumableUsed).at(0);
  const v1::ShipState own = player.snapshot().ships(0);
  EXPECT_THAT(own.charges_left(), ElementsAre(2, 2, 2, 2, 1));
  EXPECT_EQ(own.ready_at_tick(4), used.tick() + 30 * 30);
  EXPECT_EQ(own.effects(0).ends_tick(), used.tick() + 10 * 30);
  EXPECT_EQ(own.modifiers().ShortDebugString(), "speed_scale: 1.25");
  EXPECT_EQ(own.healable(), 50);
  EXPECT_EQ(own.secondary_target_id(), 2);

  EXPECT_TRUE(enemy.events(v1::Event::kConsumableUsed).empty());
  const v1::ShipState seen = enemy.snapshot().ships(0);
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  seen.GetReflection()->ListFields(seen, &fields);
  EXPECT_LT(fields.back()->number(), v1::ShipState::kLoadedInMsFieldNumber);

  player.order(5, "use_consumable { name: 'smoke' }");
  world.advance(0.5);
  EXPECT_FALSE(player.snapshot().ships(0).detected());
}

TEST_F(Equipment, ALatecomersRecapHasTheTorpedoesAndSmokeThatItsTeamKnows) {
  const v1::OrderResult result =
      direct(director,
             {"launch_torpedo { shell_type: 'torpedo' from_m { x: 2200 } yaw_deg: 90 ship_id: 1 }",
              "launch_torpedo { shell_type: 'torpedo' from_m { z: 9000 } ship_id: 1 }",
              "lay_smoke { center_m { z: 1000 } radius_m: 300 duration_s: 60 }",
              "lay_smoke { center_m { x: -14000 } radius_m: 300 duration_s: 60 }"});
  world.advance(0.5);
  const Peer ally = join("role: ROLE_PLAYER match_id: 1 team: 1");
  const Peer other = join("role: ROLE_PLAYER match_id: 1 team: 2");

  EXPECT_EQ(ally.recap_events(v1::Event::kTorpedoSeen).size(), 2);
  EXPECT_EQ(ally.recap_events(v1::Event::kTorpedoSeen).at(0).SerializeAsString(),
            player.events(v1::Event::kTorpedoSeen).at(0).SerializeAsString());
  EXPECT_EQ(ally.recap_events(v1::Event::kSmokeSeen).size(), 2);
  EXPECT_EQ(other.recap_events(v1::Event::kSmokeSeen).size(), 1);
  const std::vector<v1::Event> seen = other.recap_events(v1::Event::kTorpedoSeen);
  ASSERT_EQ(seen.size(), 1);
  EXPECT_EQ(seen[0].torpedo_seen().torpedo_id(), result.results(0).id());
  EXPECT_EQ(seen[0].torpedo_seen().ship_id(), no_ship);
  const double run_s = seen[0].time_s() - result.tick() / 30.0;
  EXPECT_NEAR(seen[0].torpedo_seen().from_m().x(), 2200 + 100 * run_s, 1e-6);
}

TEST_F(Equipment, ADirectorScalesAShipAndReadsItBack) {
  const v1::OrderResult result =
      direct(director,
             {("tune_ship { ship_id: 1 range_scale: 2 dispersion_scale: 0 damage_scale: 3 "
               "detection_scale: 4 }"),
              "add_effect { ship_id: 1 name: 'concealment' }",
              "add_effect { ship_id: 1 name: 'slow' modifiers { speed_scale: 0 } duration_s: 9 }",
              "add_effect { ship_id: 1 name: 'wild' modifiers { speed_scale: 11 } }",
              "add_effect { ship_id: 1 modifiers {} }", "remove_effect { ship_id: 1 name: 'none' }",
              "lay_smoke { center_m {} radius_m: 5001 }",
              "launch_torpedo { shell_type: 'heavy_ap' from_m {} }"});
  std::vector<v1::Refusal> refusals;
  for (const v1::DirectiveResult& one : result.results()) refusals.push_back(one.refusal());
  EXPECT_THAT(refusals,
              ElementsAre(carried_out, carried_out, carried_out, v1::REFUSAL_OUT_OF_BOUNDS,
                          v1::REFUSAL_OUT_OF_BOUNDS, v1::REFUSAL_UNKNOWN_EFFECT,
                          v1::REFUSAL_OUT_OF_BOUNDS, v1::REFUSAL_UNKNOWN_SHELL_TYPE));
  EXPECT_EQ(director.snapshot().ships(0).modifiers().ShortDebugString(),
            "speed_scale: 0 range_scale: 2 dispersion_scale: 0 damage_scale: 3 detection_scale: 2");

  direct(director, {"add_effect { ship_id: 1 name: 'bad' modifiers { smoke_life_s: nan } }"});
  EXPECT_EQ(director.close_reason(), v1::CLOSE_REASON_BAD_MESSAGE);
}

}  // namespace
}  // namespace broadside::test
