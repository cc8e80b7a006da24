#include <set>

#include "tests/server/host/host_fixture.hpp"

namespace broadside::test {
namespace {

// Returns each ship of the recap's roster as "team class name".
std::vector<std::string> roster_of(const Peer& peer) {
  std::vector<std::string> lines;
  const v1::Recap recap = peer.last(Kind::kRecap).recap();
  for (const v1::Event& event : recap.events()) {
    if (!event.has_ship_joined()) continue;
    const v1::ShipJoined& ship = event.ship_joined();
    EXPECT_EQ(ship.is_bot(), ship.player_name().starts_with("Bot"));
    lines.push_back(fmt::format("{} {} {}", ship.team(), ship.ship_class(), ship.player_name()));
  }
  return lines;
}

TEST_F(HostTest, PlayersFillMatchesOfTwoEvenTeamsUpToTheLimit) {
  settings.limits.matches = 2;
  std::vector<Peer> players;
  while (players.size() < 49) players.push_back(ask("role: ROLE_PLAYER"));
  world.advance(0.2);

  std::map<std::pair<int, int>, std::set<int>> ships;
  for (const Peer& player : std::span(players).first(48)) {
    const v1::Joined joined = player.joined();
    ships[{joined.match_id(), joined.team()}].insert(static_cast<int>(joined.ship_id()));
  }
  EXPECT_EQ(ships.size(), 4U);
  for (const auto& [team, ids] : ships) EXPECT_EQ(ids.size(), 12U);
  EXPECT_EQ(players.back().join_refusal(), v1::REFUSAL_SERVER_FULL);
}

TEST_F(HostTest, EachRefusedJoinSaysWhy) {
  settings.match.seats = 2;
  settings.limits.spectators_per_match = 1;
  EXPECT_EQ(join("role: ROLE_SPECTATOR").join_refusal(), v1::REFUSAL_NO_SUCH_MATCH);
  const Peer first = join();
  first.say("join { role: ROLE_PLAYER }");
  EXPECT_EQ(first.join_refusal(), v1::REFUSAL_ALREADY_JOINED);
  EXPECT_EQ(join("role: ROLE_PLAYER match_id: 2").join_refusal(), v1::REFUSAL_NO_SUCH_MATCH);
  EXPECT_EQ(join("role: ROLE_PLAYER match_id: 1").joined().seat_id(), 2U);
  EXPECT_EQ(join("role: ROLE_PLAYER match_id: 1").join_refusal(), v1::REFUSAL_MATCH_FULL);

  const Peer spectator = join("role: ROLE_SPECTATOR");
  EXPECT_EQ(join("role: ROLE_SPECTATOR").join_refusal(), v1::REFUSAL_MATCH_FULL);
  spectator.receiver->disconnect();
  world.advance(0.1);
  EXPECT_EQ(join("role: ROLE_SPECTATOR").joined().role(), v1::ROLE_SPECTATOR);
}

TEST_F(HostTest, AMatchEndsWhenASideIsSunkAndItsPlayersCanJoinAnother) {
  settings.limits.matches = 1;
  const Peer winner = join();
  const Peer loser = join();
  const long holders = catalog.use_count();
  for (const int order_id : {1, 2}) {
    fire_at(winner, 1, order_id);
    world.advance(5);
  }
  for (const Peer& peer : {winner, loser}) {
    const v1::MatchEnded ended = peer.events(v1::Event::kMatchEnded).at(0).match_ended();
    EXPECT_EQ(ended.reason(), v1::MATCH_END_REASON_SUNK);
    EXPECT_EQ(ended.winning_team(), 1U);
    EXPECT_TRUE(peer.snapshot().ships(1).sunk());
  }
  EXPECT_EQ(host().status().matches, 0U);
  world.advance(settings.limits.resume_s + 1);
  EXPECT_EQ(catalog.use_count(), holders - 1) << "the battle should have let go of it";

  fire_at(winner, 1, 3);
  EXPECT_EQ(winner.results().back(), v1::REFUSAL_NO_SHIP);
  loser.say("join { role: ROLE_PLAYER }");
  world.advance(0.2);
  EXPECT_EQ(loser.joined().match_id(), 2U);
}

TEST_F(HostTest, ASeatOutlivesItsConnectionUntilEveryPlayerHasLongGone) {
  settings.match.forfeit_s = 0;
  const Peer leaver = join();
  const Peer stayer = join();
  const Peer spectator = join("role: ROLE_SPECTATOR");
  leaver.receiver->disconnect();
  const int sends = leaver.link->sends;
  world.advance(60);
  EXPECT_EQ(leaver.link->sends, sends);
  EXPECT_NEAR(stayer.snapshot().ships(0).z_m(), 15 * 60, 15);

  stayer.receiver->disconnect();
  world.advance(29);
  EXPECT_EQ(host().status().matches, 1U);
  world.advance(2);
  EXPECT_EQ(host().status().matches, 0U);
  EXPECT_EQ(spectator.events(v1::Event::kMatchEnded).at(0).match_ended().reason(),
            v1::MATCH_END_REASON_ABANDONED);
}

TEST_F(HostTest, QuickPlayEntersOnlyMatchesThatTheServerBeganOrThatArePublic) {
  settings.match.seats = 2;
  EXPECT_EQ(greet().create("bots: CHOICE_YES").match_id(), 1U);
  EXPECT_EQ(greet().create("is_public: true").match_id(), 2U);
  for (const MatchId match_id : {2, 2, 3, 3, 4}) EXPECT_EQ(join().joined().match_id(), match_id);
  EXPECT_EQ(join("role: ROLE_PLAYER match_id: 1").joined().match_id(), 1U);
}

TEST_F(HostTest, ACreatedMatchIsListedAndJoinedAsItWasAskedFor) {
  const Peer creator = greet(false);
  EXPECT_EQ(
      creator
          .create("name: 'Ours' map_name: 'isles' seats: 5 duration_s: 60 fog_of_war: CHOICE_YES "
                  "allows_spectators: CHOICE_NO is_public: true")
          .match_id(),
      1U);
  const v1::Joined joined = join("role: ROLE_PLAYER team: 2 ship_class: 'scout'").joined();
  EXPECT_EQ(joined.team(), 2U);
  EXPECT_EQ(joined.settings().sea_map().islands_size(), 3);
  EXPECT_EQ(joined.settings().duration_s(), 60);
  EXPECT_EQ(joined.settings().kind(), v1::MATCH_KIND_PLAYERS);
  EXPECT_TRUE(joined.settings().fog_of_war());

  v1::MatchInfo info = creator.list().matches(0);
  EXPECT_NEAR(info.time_s(), 0.15, 0.06);
  info.clear_time_s();
  EXPECT_EQ(info.ShortDebugString(),
            R"(match_id: 1 name: "Ours" map_name: "isles" rules: "arcade" seats: 5 free_seats: 3 )"
            R"(free_seats: 1 players: 1 duration_s: 60 mode: "annihilation" phase: PHASE_BATTLE)");
  EXPECT_THAT(roster_of(join()), ElementsAre("2 scout Ada", "1 barge Ada"));
  EXPECT_EQ(join("role: ROLE_SPECTATOR").join_refusal(), v1::REFUSAL_NOT_ALLOWED);
}

TEST_F(HostTest, EachRefusedMatchOrChoiceSaysWhy) {
  settings.match.allows_spectators = false;
  settings.limits.matches_per_client = 1;
  const Peer peer = greet(false);
  for (const auto& [request, refusal] : std::vector<std::pair<std::string, v1::Refusal>>{
           {"map_name: 'lake'", v1::REFUSAL_UNKNOWN_MAP},
           {"rules: 'chess'", v1::REFUSAL_UNKNOWN_RULES},
           {"rules: 'historical'", v1::REFUSAL_UNKNOWN_RULES},
           {"seats: 1", v1::REFUSAL_OUT_OF_BOUNDS},
           {"seats: 241", v1::REFUSAL_OUT_OF_BOUNDS},
           {"duration_s: -1", v1::REFUSAL_OUT_OF_BOUNDS},
           {"name: '" + std::string(65, 'x') + "'", v1::REFUSAL_OUT_OF_BOUNDS},
           {"allows_spectators: CHOICE_YES", v1::REFUSAL_NOT_ALLOWED},
           {"seed: 1", v1::REFUSAL_NOT_ALLOWED},
           {"tick_hz: 60", v1::REFUSAL_NOT_ALLOWED},
           {"time_scale: 1", v1::REFUSAL_NOT_ALLOWED},
           {"kind: MATCH_KIND_DIRECTED", v1::REFUSAL_NOT_ALLOWED},
           {"", carried_out},
           {"", v1::REFUSAL_SERVER_FULL}}) {
    EXPECT_EQ(peer.create(request).refusal(), refusal) << request;
  }
  EXPECT_EQ(join("role: ROLE_PLAYER team: 3").join_refusal(), v1::REFUSAL_OUT_OF_BOUNDS);
  for (const std::string ship_class : {"yacht", "buoy"}) {
    EXPECT_EQ(join("role: ROLE_PLAYER ship_class: '" + ship_class + "'").join_refusal(),
              v1::REFUSAL_UNKNOWN_SHIP_CLASS);
  }
}

TEST_F(HostTest, ALongListComesInPages) {
  settings.limits.matches = 201;
  const Peer peer = greet();
  for (int created = 0; created < 201; ++created) peer.create("");
  EXPECT_EQ(peer.create("").refusal(), v1::REFUSAL_SERVER_FULL);
  EXPECT_EQ(peer.list().matches_size(), 200);
  EXPECT_TRUE(peer.list().more());
  EXPECT_FALSE(peer.list("after_match_id: 1").more());
  EXPECT_EQ(peer.list("after_match_id: 200").matches(0).match_id(), 201U);
}

TEST_F(HostTest, MatchesThatNobodyJoinsEndAndFreeAllThatTheyHeld) {
  const Peer peer = greet();
  const long holders = catalog.use_count();
  for (const char* request :
       {"bots: CHOICE_YES", "kind: MATCH_KIND_DIRECTED", "kind: MATCH_KIND_STEPPED"}) {
    peer.create(request);
  }
  world.advance(29);
  EXPECT_EQ(host().status().matches, 3U);
  EXPECT_EQ(catalog.use_count(), holders + 3) << "each battle holds the catalog";
  world.advance(4);
  EXPECT_EQ(peer.list().matches_size(), 0);
  peer.receiver->disconnect();
  EXPECT_TRUE(has_no_tasks_after_timeouts());
  EXPECT_EQ(catalog.use_count(), holders);
}

TEST_F(HostTest, OnTimeTheTeamWithMoreLeftWinsAndTheBestScoreComesFirst) {
  settings.match.duration_s = 5;
  const Peer first = join();
  const Peer second = join();
  fire_at(second, 0, 1);
  world.advance(5);
  EXPECT_EQ(first.ending().ShortDebugString(),
            "reason: MATCH_END_REASON_TIME winning_team: 2 scoreboard { ship_id: 2 damage_dealt: "
            "20000 shells_fired: 2 shells_hit: 2 } scoreboard { ship_id: 1 }");
  EXPECT_EQ(first.snapshot().tick(), 150U);
}

TEST_F(HostTest, BotsFillBothTeamsAlikeAndMakeWayForPlayers) {
  settings.match = {.battle = settings.match.battle, .seats = 4, .ships = {0, 1}, .bots = true};
  const Peer first = join();
  EXPECT_THAT(roster_of(first),
              ElementsAre("1 barge Ada", "2 barge Bot 2", "1 scout Bot 3", "2 scout Bot 4"));
  const Peer second = join("role: ROLE_PLAYER ship_class: 'scout'");
  EXPECT_THAT(roster_of(second),
              ElementsAre("1 barge Ada", "2 barge Bot 2", "1 scout Bot 3", "2 scout Ada"));
  EXPECT_EQ(second.joined().seat_id(), 4U);
  EXPECT_EQ(first.events(v1::Event::kShipRemoved).at(0).ship_removed().ship_id(), 4U);
  EXPECT_EQ(first.snapshot().ships_size(), 4);

  direct(join("role: ROLE_DIRECTOR"), {"damage_ship { ship_id: 3 amount: 1e6 }"});
  EXPECT_THAT(first.list().matches(0).free_seats(), ElementsAre(0, 1));
  EXPECT_EQ(join("role: ROLE_PLAYER match_id: 1 team: 1").join_refusal(), v1::REFUSAL_MATCH_FULL);
}

TEST_F(HostTest, ABotTakesOverFromAPlayerWhoLeavesAndGivesTheShipBack) {
  settings.match = {.battle = settings.match.battle, .seats = 2, .bots = true};
  const Peer director = greet();
  const Peer player = join();
  director.say("join { role: ROLE_DIRECTOR }");
  const auto shells_in = [&](double seconds) {
    const std::size_t before = director.events(v1::Event::kShellFired).size();
    for (int second = 0; second < seconds; ++second) {
      direct(director,
             {"heal_ship { ship_id: 1 amount: 1e6 }", "heal_ship { ship_id: 2 amount: 1e6 }"});
      world.advance(0.9);
    }
    const auto fired = director.events(v1::Event::kShellFired);
    return std::ranges::count(std::span(fired).subspan(before), 1U,
                              [](const v1::Event& event) { return event.shell_fired().ship_id(); });
  };
  EXPECT_EQ(shells_in(15), 0);
  player.say("leave {}");
  EXPECT_GT(shells_in(15), 0);
  player.say("join { role: ROLE_PLAYER match_id: 1 }");
  world.advance(0.2);
  EXPECT_EQ(shells_in(15), 0);
}

TEST_F(HostTest, ComingAndGoingGainsNeitherShipsNorALookAtTheOtherTeam) {
  settings.match.seats = 4;
  settings.match.battle.fog_of_war = true;
  const Peer stayer = join();
  const Peer rover = join();
  const auto refusal_after_leaving = [&](const std::string& request) {
    rover.say("leave {}");
    rover.link->messages.clear();
    world.advance(0.2);
    EXPECT_THAT(rover.link->messages, testing::IsEmpty());
    rover.say("join { " + request + " }");
    world.advance(0.2);
    return rover.join_refusal();
  };
  EXPECT_EQ(refusal_after_leaving("role: ROLE_PLAYER match_id: 1 team: 1"),
            v1::REFUSAL_NOT_ALLOWED);
  EXPECT_EQ(refusal_after_leaving("role: ROLE_SPECTATOR match_id: 1"), v1::REFUSAL_NOT_ALLOWED);
  EXPECT_EQ(refusal_after_leaving("role: ROLE_PLAYER match_id: 1 ship_class: 'scout'"),
            carried_out);
  EXPECT_EQ(rover.joined().ship_id(), 2U);
  EXPECT_EQ(refusal_after_leaving("role: ROLE_PLAYER"), carried_out);
  EXPECT_EQ(rover.joined().match_id(), 2U);

  for (int visit = 0; visit < 10; ++visit)
    join("role: ROLE_PLAYER match_id: 1").receiver->disconnect();
  EXPECT_EQ(stayer.snapshot().ships_size(), 4);
}

TEST_F(HostTest, AClientMayJoinLeaveAndJoinWithinATick) {
  const Peer stayer = join();
  for (const std::string role : {"ROLE_PLAYER", "ROLE_SPECTATOR", "ROLE_DIRECTOR"}) {
    const std::string request = "role: " + role + " match_id: 1";
    const Peer peer = ask(request);
    peer.say("leave {}");
    peer.say("join { " + request + " }");
    world.advance(0.2);
    EXPECT_EQ(peer.join_refusal(), carried_out) << role;
    EXPECT_EQ(peer.all(Kind::kJoined).size(), 1U) << role;
    EXPECT_EQ(peer.snapshot().ships_size(), 2) << role;
    EXPECT_FALSE(peer.link->closed) << role;
  }
}

TEST_F(HostTest, LeavingIsAnsweredAtOnceAndCannotFillTheInbox) {
  const Peer peer = join();
  peer.link->messages.clear();
  for (int round = 0; round < 100; ++round) {
    peer.say("leave {}");
    EXPECT_TRUE(peer.link->messages.back().has_left_match());
    peer.say("join { role: ROLE_PLAYER match_id: 1 }");
  }
  EXPECT_EQ(peer.all(Kind::kJoinRefused).size(), 100 - settings.limits.orders_per_tick);
  world.advance(0.2);
  EXPECT_THAT(peer.all(Kind::kSnapshot), testing::IsEmpty());
}

}  // namespace
}  // namespace broadside::test
