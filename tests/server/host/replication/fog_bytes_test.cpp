// What a team does not see must not change a byte of what it is sent.

#include <map>

#include "tests/server/host/host_fixture.hpp"
#include "tests/support/equipment.hpp"

namespace broadside::test {
namespace {

// The second team's actions, at least 20 km from the first team.
struct HiddenPlay {
  Vec3 place_m;
  double rudder = 0;
  bool collides = false;
  Vec3 aim_m;  // From its first ship.
  bool uses_equipment = false;
};

class FogMatch : public HostTest {
 public:
  void TestBody() override {}

  // Returns every message that the first team's two players got. One of them joins late.
  std::vector<std::string> play(const HiddenPlay& hidden, v1::Encoding encoding) {
    Catalog changed = *test_catalog(30'000);
    equip(changed);
    changed.ship_classes[0].detection_m = 5000;
    changed.ship_classes[0].batteries[0].range_max_m = 8000;
    changed.ship_classes[0].hit_points = 1e6;
    changed.ship_classes[0].outline = outline_of(changed.ship_classes[0].armor);
    catalog = std::make_shared<const Catalog>(std::move(changed));
    settings.match.battle.rules.ramming_fatal_mps = 100;
    director = greet();
    director.create("seats: 4 fog_of_war: CHOICE_YES tick_hz: 5 seed: 3");
    director.say("join { role: ROLE_DIRECTOR match_id: 1 }");
    const Peer player = seat(1, encoding);
    const Peer enemy = seat(2, encoding);
    const Peer consort = seat(2, encoding);
    world.advance(0.4);

    const Vec3 at_m = hidden.place_m;
    direct(director, {pose(2, at_m, 0), hidden.collides ? pose(3, at_m + Vec3{0, 0, 400}, 180)
                                                        : pose(3, at_m + Vec3{900, 0, 0}, 0)});
    give(enemy, fmt::format("steer {{ throttle: 1 rudder: {} }}", hidden.rudder));
    std::optional<Peer> latecomer;
    for (int round = 0; round < 6; ++round) {
      give(player, "fire { aim_point_m { x: -15000 z: 4000 } }");
      if (hidden.uses_equipment) use_equipment(enemy, round);
      if (round == 2) {
        give(player, "fire { battery: 1 aim_point_m { x: -30000 } }");
        give(player, "use_consumable { name: 'smoke' }");
        give(player, "set_secondaries { target_id: 2 }");
      }
      const Vec3 aim_m = at_m + hidden.aim_m;
      give(enemy, fmt::format("fire {{ aim_point_m {{ x: {} y: {} z: {} }} }}", aim_m.x, aim_m.y,
                              aim_m.z));
      if (round == 3) latecomer = seat(1, encoding);
      world.advance(4.4);
    }
    EXPECT_THAT(enemy.results(), testing::Each(carried_out));

    std::vector<std::string> sent;
    for (const Peer& peer : {player, latecomer.value()}) {
      for (const v1::ServerMessage& message : peer.link->messages) {
        sent.push_back(message.SerializeAsString());
      }
    }
    if (encoding == v1::ENCODING_COMPACT) {
      EXPECT_GT(player.all(Kind::kCompactEvents).size(), 12);
    } else {
      EXPECT_EQ(player.events(v1::Event::kShellFired).size(), 12);
      EXPECT_EQ(player.events(v1::Event::kTorpedoSeen).size(), 3);
    }
    return sent;
  }

  Peer director;

 private:
  Peer seat(Team team, v1::Encoding encoding) {
    Peer peer = connect();
    peer.say("hello { protocol_version: 1 encoding: " + v1::Encoding_Name(encoding) + " }");
    peer.say(fmt::format("join {{ role: ROLE_PLAYER match_id: 1 team: {} }}", team));
    world.advance(0.2);
    return peer;
  }

  void give(const Peer& peer, const std::string& order) {
    peer.order(++order_ids_[peer.link.get()], order);
  }

  // Its torpedoes run away from the first team, toward its consort.
  void use_equipment(const Peer& enemy, int round) {
    const std::array names{"smoke", "radar", "hydrophone", "engine_boost"};
    if (round < 4) give(enemy, fmt::format("use_consumable {{ name: '{}' }}", names.at(round)));
    if (round % 5 == 0) give(enemy, "fire { battery: 1 aim_point_m { x: 900000 z: 150000 } }");
    if (round == 1) give(enemy, "set_secondaries { target_id: 1 }");
  }

  static std::string pose(ShipId ship_id, Vec3 at_m, double yaw_deg) {
    return fmt::format(
        "pose_ship {{ ship_id: {} pose {{ position_m {{ x: {} z: {} }} yaw_deg: {} }} }}", ship_id,
        at_m.x, at_m.z, yaw_deg);
  }

  std::map<const FakeLink*, int> order_ids_;
};

class FogBytes : public testing::TestWithParam<v1::Encoding> {};
INSTANTIATE_TEST_SUITE_P(Encodings, FogBytes,
                         testing::Values(v1::ENCODING_PLAIN, v1::ENCODING_COMPACT));

TEST_P(FogBytes, ATeamIsSentTheSameBytesWhateverUnseenEnemiesDo) {
  const std::vector<std::string> sent =
      FogMatch().play({{15'000, 0, 0}, 0, false, {0, 0, 7000}}, GetParam());

  FogMatch collision;
  EXPECT_EQ(collision.play({{9000, 0, -8000}, 0, true, {300, 0, 5000}}, GetParam()), sent);
  EXPECT_FALSE(collision.director.events(v1::Event::kShipsCollided).empty());

  FogMatch friendly_fire;
  EXPECT_EQ(friendly_fire.play({{20'000, 0, 3000}, -0.3, false, {900, 8, 150}}, GetParam()), sent);
  EXPECT_FALSE(friendly_fire.director.events(v1::Event::kDamageDealt).empty());

  FogMatch equipped;
  EXPECT_EQ(equipped.play({{15'000, 0, 0}, 0, false, {0, 0, 7000}, true}, GetParam()), sent);
  EXPECT_EQ(equipped.director.events(v1::Event::kTorpedoSeen).size(), 3 + 6);
  EXPECT_FALSE(equipped.director.events(v1::Event::kTorpedoEnded).empty());
  EXPECT_EQ(equipped.director.events(v1::Event::kConsumableUsed).size(), 1 + 4);
  EXPECT_EQ(equipped.director.events(v1::Event::kSmokeSeen).size(), 3 + 3);
}

TEST_F(HostTest, AnUnseenShipsShellsAreToldOnlyNearTheirEndAndWithoutTheirGun) {
  catalog = test_catalog(12'000);
  const Peer director = greet();
  director.create("seats: 4 fog_of_war: CHOICE_YES");
  director.say("join { role: ROLE_DIRECTOR match_id: 1 }");
  const Peer victim = join("role: ROLE_PLAYER match_id: 1 team: 1");
  const Peer sniper = join("role: ROLE_PLAYER match_id: 1 team: 2");
  direct(director, {"tune_ship { ship_id: 2 visibility: VISIBILITY_HIDDEN }"});
  sniper.order(1, "fire { aim_point_m { x: -6000 y: 5 z: 100 } }");
  while (victim.events(v1::Event::kShellFired).empty()) world.advance(0.1);
  const Peer latecomer = join("role: ROLE_PLAYER match_id: 1 team: 1");
  world.advance(5);

  std::vector<v1::Event> emitted = victim.events(v1::Event::kShellFired);
  const v1::Recap recap = latecomer.last(Kind::kRecap).recap();
  std::ranges::copy_if(recap.events(), std::back_inserter(emitted), &v1::Event::has_shell_fired);
  ASSERT_EQ(emitted.size(), 4);
  for (const v1::Event& event : emitted) {
    EXPECT_TRUE(event.shell_fired().seen_in_flight());
    EXPECT_EQ(event.shell_fired().ship_id(), no_ship);
    EXPECT_LT(event.shell_fired().from_m().x(), -6000 + 2500);
  }
  EXPECT_EQ(victim.events(v1::Event::kShellEnded).size(), 2);
  EXPECT_EQ(victim.events(v1::Event::kDamageDealt).at(0).damage_dealt().attacker_id(), no_ship);
  EXPECT_EQ(sniper.events(v1::Event::kDamageDealt).at(0).damage_dealt().attacker_id(), 2);
  EXPECT_EQ(director.events(v1::Event::kShellFired).size(), 2);
  EXPECT_EQ(director.events(v1::Event::kDamageDealt).size(),
            victim.events(v1::Event::kDamageDealt).size());
}

}  // namespace
}  // namespace broadside::test
