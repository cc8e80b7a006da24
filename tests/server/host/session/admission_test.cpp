// Tests of tokens, their restrictions, and the limits on one connection.

#include "server/auth/token.hpp"
#include "tests/server/host/host_fixture.hpp"

namespace broadside::test {
namespace {

class Admission : public HostTest {
 protected:
  Admission() { settings.secret = std::string(40, 's'); }

  std::string mint(ClaimsToMint claims) {
    if (claims.expires_unix_s == 0) claims.expires_unix_s = world.unix_s() + 60;
    return mint_token(claims, settings.secret);
  }

  Peer show(const std::string& token, const std::string& request = "role: ROLE_PLAYER") {
    Peer peer = connect();
    peer.say("hello { protocol_version: 1 player_name: 'Ada' token: '" + token + "' }");
    if (!request.empty()) peer.say("join { " + request + " }");
    world.advance(0.2);
    return peer;
  }
};

TEST_F(Admission, WithASecretEvenLoopbackNeedsAGoodToken) {
  const std::string good = mint({.player = "p"});
  const std::string foreign = mint_token({"p", world.unix_s() + 60}, std::string(40, 'x'));
  for (const std::string& token :
       {std::string(), foreign, good + "x", mint({"p", world.unix_s() - 60})}) {
    const Peer peer = show(token);
    EXPECT_THAT(peer.link->messages, testing::SizeIs(1));
    EXPECT_EQ(peer.close_reason(), v1::CLOSE_REASON_BAD_TOKEN);
  }
  EXPECT_EQ(show(good).joined().seat_id(), 1U);
  EXPECT_THAT(world.log(), testing::Not(HasSubstr(good.substr(good.rfind('.')))));
  EXPECT_THAT(world.log(), testing::Not(HasSubstr(settings.secret)));
}

TEST_F(Admission, ATokenGivesItsRoleAndItsRightsAndNoOthers) {
  const std::string player = mint({.player = "p"});
  show(mint({.player = "first"}));
  EXPECT_EQ(show(player, "role: ROLE_SPECTATOR").join_refusal(), v1::REFUSAL_NOT_ALLOWED);
  EXPECT_EQ(show(player, "role: ROLE_DIRECTOR").join_refusal(), v1::REFUSAL_NOT_ALLOWED);
  EXPECT_EQ(show(player, "").create("").refusal(), v1::REFUSAL_NOT_ALLOWED);
  EXPECT_EQ(show(mint({.player = "s", .role = "spectator"})).join_refusal(),
            v1::REFUSAL_NOT_ALLOWED);
  EXPECT_EQ(show(mint({.player = "c", .rights = {"create_matches"}}), "").create("").match_id(),
            2U);
  EXPECT_EQ(
      show(mint({.player = "d", .role = "director"}), "role: ROLE_DIRECTOR").joined().match_id(),
      1U);
}

TEST_F(Admission, ATokenFixesTheMatchTheTeamTheShipAndTheName) {
  show(mint({.player = "first"}));
  const std::string token =
      mint({.player = "p", .name = "Grace", .match_id = 1, .team = 1, .ship_class = "scout"});
  for (const std::string wish : {"match_id: 2", "team: 2", "ship_class: 'barge'"}) {
    EXPECT_EQ(show(token, "role: ROLE_PLAYER " + wish).join_refusal(), v1::REFUSAL_NOT_ALLOWED);
  }
  const v1::ShipJoined line = show(token).last(Kind::kRecap).recap().events(1).ship_joined();
  EXPECT_EQ(line.team(), 1U);
  EXPECT_EQ(line.ship_class(), "scout");
  EXPECT_EQ(line.player_name(), "Grace");
}

TEST_F(Admission, ATokenWithNoNameShowsItsPlayerAndNotTheNameInTheHello) {
  const std::string start(63, 'p');
  const Peer peer = show(mint({.player = start + "é"}));
  EXPECT_EQ(peer.last(Kind::kRecap).recap().events(0).ship_joined().player_name(), start);
}

TEST_F(Admission, AKeyMakesAMatchThatOnlyItsTokensGetASeatIn) {
  EXPECT_EQ(show(mint({.player = "a", .match_key = "red"})).joined().match_id(), 1U);
  EXPECT_EQ(show(mint({.player = "b"})).joined().match_id(), 2U);
  EXPECT_EQ(show(mint({.player = "c", .match_key = "blue"})).joined().match_id(), 3U);
  EXPECT_EQ(show(mint({.player = "d", .match_key = "red"})).joined().match_id(), 1U);
  for (const std::string key : {"", "blue"}) {
    EXPECT_EQ(show(mint({.player = "e", .match_key = key}), "role: ROLE_PLAYER match_id: 1")
                  .join_refusal(),
              v1::REFUSAL_NOT_ALLOWED);
  }
}

TEST_F(Admission, OnePlayerHasOneSeatWithAnyTokenAndCannotWatchThroughTheFog) {
  settings.match.battle.fog_of_war = true;
  const Peer first = show(mint({.player = "p"}));
  const std::string token = mint({.player = "p", .rights = {"spectate"}});
  EXPECT_EQ(show(token, "role: ROLE_SPECTATOR").join_refusal(), v1::REFUSAL_NOT_ALLOWED);
  EXPECT_EQ(show(token).joined().ship_id(), first.joined().ship_id());
  EXPECT_EQ(first.close_reason(), v1::CLOSE_REASON_REPLACED);
}

TEST_F(Admission, ASpectatorWhoTakesASeatUnderFogStopsWatching) {
  settings.match.battle.fog_of_war = true;
  show(mint({.player = "first"}));
  const Peer other = show(mint({.player = "s", .role = "spectator"}), "role: ROLE_SPECTATOR");
  const std::string token = mint({.player = "p", .rights = {"spectate"}});
  const Peer watching = show(token, "role: ROLE_SPECTATOR");
  EXPECT_EQ(watching.joined().match_id(), 1U);
  EXPECT_EQ(show(token).joined().seat_id(), 2U);
  EXPECT_EQ(watching.link->messages.back().closing().reason(), v1::CLOSE_REASON_REPLACED);
  EXPECT_FALSE(other.link->closed);
}

TEST_F(Admission, QuickPlayLeavesTheSeatsOfADirectorsMatchToItsTokens) {
  const Peer director = show(mint({.player = "d", .role = "director"}), "");
  EXPECT_EQ(director.create("seats: 2").match_id(), 1U);
  EXPECT_EQ(show(mint({.player = "stranger"})).joined().match_id(), 2U);
  for (const char* player : {"a", "b"}) {
    EXPECT_EQ(show(mint({.player = player, .match_id = 1})).joined().match_id(), 1U);
  }
}

TEST_F(Admission, ATokenOfThePreviousSecretKeepsItsSeatUntilThatSecretIsDropped) {
  settings.audience = "eu-1";
  const std::string token = mint({.player = "p", .audience = "eu-1"});
  const v1::Joined before = show(token).joined();
  settings.previous_secret = std::exchange(settings.secret, std::string(40, 'n'));
  host().reload(settings, catalog);
  EXPECT_EQ(show(token, "role: ROLE_PLAYER match_id: 1 resume {}").joined().ship_id(), 1U);
  EXPECT_EQ(show(mint({.player = "p"})).joined().ship_id(), before.ship_id());
  settings.previous_secret.clear();
  host().reload(settings, catalog);
  EXPECT_EQ(show(token).close_reason(), v1::CLOSE_REASON_BAD_TOKEN);
}

TEST_F(HostTest, WithNoSecretTheConfigSaysWhoMayWatchAMatchWithFog) {
  greet().create("fog_of_war: CHOICE_YES");
  greet().create("fog_of_war: CHOICE_NO");
  for (const auto& [spectators, is_loopback, may_watch] :
       {std::tuple{HostSettings{}.spectators, false, false},
        {HostSettings{}.spectators, true, true},
        {Allowed::nobody, true, false},
        {Allowed::anyone, false, true}}) {
    settings.spectators = spectators;
    host().reload(settings, catalog);
    const auto match_entered = [&, on_loopback = is_loopback](const std::string& request) {
      const Peer peer = greet(on_loopback);
      peer.say("join { role: ROLE_SPECTATOR " + request + " }");
      world.advance(0.2);
      return peer.joined().match_id();
    };
    EXPECT_EQ(match_entered("match_id: 1"), may_watch ? 1U : 0U);
    EXPECT_EQ(match_entered("match_id: 1 resume {}"), may_watch ? 1U : 0U);
    EXPECT_EQ(match_entered(""), may_watch ? 1U : 2U);
    const v1::MatchList list = greet(is_loopback).list();
    EXPECT_EQ(list.matches(0).allows_spectators(), may_watch);
    EXPECT_TRUE(list.matches(1).allows_spectators());
  }
}

TEST_F(HostTest, AnswersToTheTransportsPingsKeepAClientFromIdlingButAreNoHello) {
  settings.limits.idle_s = 2;
  const Peer greeted = greet();
  const Peer mute = connect();
  for (int second = 0; second < 10; ++second) {
    greeted.receiver->keep_alive();
    mute.receiver->keep_alive();
    world.advance(1);
  }
  EXPECT_FALSE(greeted.link->closed);
  EXPECT_EQ(mute.close_reason(), v1::CLOSE_REASON_HELLO_TIMEOUT);
}

TEST_F(HostTest, AClientThatSaysNothingOrFarTooMuchIsClosed) {
  settings.limits.idle_s = 2;
  settings.limits.messages_per_s = 20;
  const Peer quiet = greet();
  const Peer steady = greet();
  const Peer loud = greet();
  for (int i = 0; i < 20; ++i) loud.say("ping {}");
  for (int i = 0; i < 100; ++i) {
    steady.say("ping {}");
    world.advance(0.06);
    EXPECT_EQ(quiet.link->closed, i >= 33);
  }
  EXPECT_EQ(quiet.close_reason(), v1::CLOSE_REASON_IDLE);
  EXPECT_EQ(loud.all(Kind::kPong).size(), 19U);
  EXPECT_FALSE(steady.link->closed);
  steady.receiver->disconnect();
  EXPECT_THAT(world.closes, ElementsAre("too_many_messages", "idle", "client_left"));
  EXPECT_EQ(host().status().clients, 2U);
}

}  // namespace
}  // namespace broadside::test
