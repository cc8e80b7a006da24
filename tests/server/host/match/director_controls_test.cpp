#include <cmath>
#include <map>

#include "server/auth/token.hpp"
#include "tests/server/host/host_fixture.hpp"

namespace broadside::test {
namespace {

class DirectorControls : public HostTest {
 protected:
  Peer begin(const std::string& request = "mode: 'sandbox'") {
    greet().create(request);
    return join("role: ROLE_DIRECTOR match_id: 1");
  }
  Peer play(int team) { return join(fmt::format("role: ROLE_PLAYER match_id: 1 team: {}", team)); }

  v1::DirectiveResult one(const Peer& director, const std::string& directive) {
    direct(director, {directive});
    world.advance(0.1);
    return director.last(Kind::kOrderResult).order_result().results(0);
  }

  static v1::ShipState ship(const Peer& peer, std::uint32_t ship_id) {
    const v1::Snapshot snapshot = peer.snapshot();
    const auto found = std::ranges::find(snapshot.ships(), ship_id, &v1::ShipState::ship_id);
    return found != snapshot.ships().end() ? *found : v1::ShipState{};
  }

  using Values = std::map<std::string, std::string>;
  static Values values_of(const Peer& peer) {
    Values values;
    for (const v1::ServerMessage& message : peer.link->messages) {
      for (const v1::Event& event :
           message.has_recap() ? message.recap().events() : message.event_batch().events()) {
        if (event.has_value_changed())
          values[event.value_changed().key()] = event.value_changed().value();
      }
    }
    return values;
  }
};

TEST_F(DirectorControls, ItHoldsTheStart) {
  const Peer director = begin("hold_start: true");
  const Peer player = play(1);
  world.advance(100);
  EXPECT_EQ(one(director, "start_match { countdown_s: 2 }").refusal(), carried_out);
  EXPECT_EQ(one(director, "hold_start {}").refusal(), carried_out);
  world.advance(5);
  EXPECT_EQ(ship(player, 1).z_m(), 0);
  EXPECT_EQ(one(director, "start_match { countdown_s: -1 }").refusal(), v1::REFUSAL_OUT_OF_BOUNDS);
  one(director, "start_match {}");
  EXPECT_EQ(player.events(v1::Event::kMatchStarted).size(), 1);
  EXPECT_EQ(one(director, "hold_start {}").refusal(), v1::REFUSAL_ALREADY_STARTED);
}

TEST_F(DirectorControls, ItsBotSailsToAPlaceAndThenAttacksItsTarget) {
  const Peer director = begin();
  ASSERT_EQ(one(director, "spawn_bot { ship_class: 'scout' team: 1 name: 'Raider' pose {} }").id(),
            1);
  EXPECT_TRUE(director.events(v1::Event::kShipJoined).at(0).ship_joined().is_bot());
  one(director, "send_bot { ship_id: 1 place_m { x: 3000 z: -2000 } }");
  double nearest_m = 1e9;
  for (int i = 0; i < 100 && nearest_m > 500; ++i) {
    world.advance(5);
    nearest_m = std::hypot(ship(director, 1).x_m() - 3000, ship(director, 1).z_m() + 2000);
  }
  EXPECT_LE(nearest_m, 500);

  one(director,
      "spawn_ship { ship_class: 'scout' team: 2 pose { position_m { x: 3000 z: -4000 } } }");
  one(director,
      "spawn_ship { ship_class: 'scout' team: 2 pose { position_m { x: 6500 z: -2000 } } }");
  EXPECT_EQ(one(director, "send_bot { ship_id: 2 }").refusal(), v1::REFUSAL_NOT_A_BOT);
  one(director, "send_bot { ship_id: 1 target_id: 3 }");
  for (int i = 0; i < 60 && ship(director, 3).hit_points() == ship(director, 1).hit_points(); ++i)
    world.advance(5);
  EXPECT_LT(ship(director, 3).hit_points(), ship(director, 2).hit_points());
}

TEST_F(DirectorControls, ItGivesAnyShipAPlayersOrders) {
  const Peer director = begin();
  one(director, "spawn_bot { ship_class: 'scout' team: 2 }");
  one(director, "send_bot { ship_id: 1 is_idle: true }");
  one(director, "order_ship { ship_id: 1 order { steer { throttle: -0.5 } } }");
  world.advance(3);
  EXPECT_EQ(ship(director, 1).throttle(), -0.5);
  EXPECT_EQ(
      one(director, "order_ship { ship_id: 1 order { fire { aim_point_m { x: 1000 z: 3000 } } } }")
          .id(),
      1);
  EXPECT_EQ(one(director, "order_ship { ship_id: 9 order { repair {} } }").refusal(),
            v1::REFUSAL_NO_SHIP);
  EXPECT_EQ(one(director, "order_ship { ship_id: 1 order { direct {} } }").refusal(),
            v1::REFUSAL_NOT_ALLOWED);
}

TEST_F(DirectorControls, ItRespawnsASeat) {
  const Peer director = begin();
  const Peer player = play(1);
  one(director, "damage_ship { ship_id: 1 amount: 1e9 }");
  EXPECT_EQ(one(director, "respawn_seat { seat_id: 2 }").refusal(), v1::REFUSAL_NO_SUCH_SEAT);
  EXPECT_EQ(one(director, "respawn_seat { seat_id: 1 ship_class: 'scout' }").id(), 2);
  EXPECT_EQ(one(director, "respawn_seat { seat_id: 1 pose { position_m { x: 5000 } } }").id(), 3);
  const v1::ShipJoined joined = player.events(v1::Event::kShipJoined).back().ship_joined();
  EXPECT_EQ(joined.seat_id(), 1);
  EXPECT_EQ(joined.ship_class(), "scout");
  EXPECT_EQ(player.events(v1::Event::kShipRemoved).at(0).ship_removed().ship_id(), 2);
  player.order(1, "steer { throttle: 0.25 }");
  world.advance(0.2);
  EXPECT_EQ(ship(player, 3).throttle(), 0.25);
  EXPECT_EQ(ship(player, 3).x_m(), 5000);
}

TEST_F(DirectorControls, ItRefillsTheSeatOfAnAbsentPlayer) {
  const Peer director = begin("mode: 'sandbox' seats: 2");
  const Peer player = play(1);
  EXPECT_EQ(one(director, "refill_seat { seat_id: 1 }").refusal(), v1::REFUSAL_SEAT_IN_USE);
  player.receiver->disconnect();
  EXPECT_EQ(play(1).join_refusal(), v1::REFUSAL_MATCH_FULL);
  EXPECT_EQ(one(director, "refill_seat { seat_id: 1 }").refusal(), carried_out);
  EXPECT_TRUE(director.last(Kind::kPlayerStatus).player_status().has_lost_seat());
  const Peer next = play(1);
  EXPECT_EQ(next.joined().seat_id(), 1);
  EXPECT_EQ(next.snapshot().ships_size(), 1);
}

TEST_F(DirectorControls, OnlyDirectorsLearnWhoThePlayersAre) {
  settings.secret = std::string(32, 's');
  const auto enter = [&](const std::string& id, const std::string& role,
                         const std::string& wire_role) {
    const std::string token =
        mint_token({.player = id,
                    .expires_unix_s = world.environment().clock.unix_s() + 100,
                    .role = role,
                    .name = "Ada",
                    .extra_json = R"({"level": 3})"},
                   settings.secret);
    Peer peer = connect();
    peer.say("hello { protocol_version: 1 token: '" + token + "' }");
    peer.say("join { role: " + wire_role + " }");
    world.advance(0.2);
    return peer;
  };
  const Peer first = enter("account-1", "player", "ROLE_PLAYER");
  const Peer director = enter("host", "director", "ROLE_DIRECTOR");
  const Peer spectator = enter("fan", "spectator", "ROLE_SPECTATOR");
  const Peer second = enter("account-2", "player", "ROLE_PLAYER");
  first.receiver->disconnect();
  world.advance(0.2);

  std::vector<std::string> lines;
  for (const v1::ServerMessage& message : director.all(Kind::kPlayerStatus)) {
    const v1::PlayerStatus& status = message.player_status();
    lines.push_back(fmt::format("{} {} {} {}", status.ship_id(), status.player_id(),
                                status.extra_json(), status.is_connected()));
  }
  EXPECT_THAT(lines,
              ElementsAre(R"(1 account-1 {"level":3} true)", R"(2 account-2 {"level":3} true)",
                          R"(1 account-1 {"level":3} false)"));
  EXPECT_TRUE(spectator.all(Kind::kPlayerStatus).empty());
  EXPECT_TRUE(second.all(Kind::kPlayerStatus).empty());
}

TEST_F(DirectorControls, EachValueReachesOnlyItsAudience) {
  const Peer director = begin();
  const Peer first = play(1);
  const Peer second = play(2);
  direct(director, {"set_value { key: 'wave' value: '2' audience: VALUE_AUDIENCE_EVERYONE }",
                    "set_value { key: 'plan' value: 'a' audience: VALUE_AUDIENCE_TEAM_1 }",
                    "set_value { key: 'plan' value: 'b' audience: VALUE_AUDIENCE_TEAM_2 }",
                    "set_value { key: 'seed' value: '7' }", "set_value { key: 'gone' value: 'x' }",
                    "set_value { key: 'gone' }"});
  world.advance(0.1);
  EXPECT_EQ(values_of(first), (Values{{"wave", "2"}, {"plan", ""}}));
  EXPECT_EQ(values_of(second), (Values{{"wave", "2"}, {"plan", "b"}}));
  EXPECT_EQ(values_of(play(1)), (Values{{"wave", "2"}}));
  EXPECT_EQ(values_of(join("role: ROLE_SPECTATOR")),
            (Values{{"wave", "2"}, {"plan", "b"}, {"seed", "7"}}));

  std::vector<std::string> many;
  many.reserve(253);
  for (int i = 0; i < 253; ++i)
    many.push_back(fmt::format("set_value {{ key: 'k{}' value: 'v' }}", i));
  direct(director, many);
  EXPECT_EQ(one(director, "set_value { key: 'more' value: 'v' }").refusal(),
            v1::REFUSAL_TOO_MANY_VALUES);
  EXPECT_EQ(one(director, "set_value { key: 'wave' value: '3' }").refusal(), carried_out);
  EXPECT_EQ(one(director, "set_value { value: 'v' }").refusal(), v1::REFUSAL_OUT_OF_BOUNDS);
}

}  // namespace
}  // namespace broadside::test
