#include <numbers>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "server/host/tick_schedule.hpp"
#include "tests/server/host/fakes.hpp"
#include "tests/server/wire/barge.hpp"

namespace broadside {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Kind = v1::ServerMessage::KindCase;

struct Peer {
  std::shared_ptr<test::FakeLink> link;
  std::shared_ptr<Inlet> inlet;

  void say(const std::string& text) const { inlet->receive(test::client_bytes(text)); }

  v1::ServerMessage last(Kind kind) const {
    const auto& all = link->messages;
    const auto found =
        std::ranges::find(all.rbegin(), all.rend(), kind, &v1::ServerMessage::kind_case);
    return found != all.rend() ? *found : v1::ServerMessage{};
  }

  v1::Joined joined() const { return last(Kind::kJoined).joined(); }
  v1::Snapshot snapshot() const { return last(Kind::kSnapshot).snapshot(); }
  v1::Refusal join_refusal() const { return last(Kind::kJoinRefused).join_refused().refusal(); }
  v1::CloseReason close_reason() const { return last(Kind::kClosing).closing().reason(); }

  // Those of its batches, whose numbers it checks.
  std::vector<v1::Event> events(v1::Event::KindCase kind) const {
    std::vector<v1::Event> found;
    std::uint64_t next_number = 0;
    for (const v1::ServerMessage& message : link->messages) {
      if (message.has_recap()) next_number = message.recap().next_event_number();
      if (!message.has_event_batch()) continue;
      EXPECT_EQ(message.event_batch().first_number(), next_number);
      next_number += message.event_batch().events_size();
      for (const v1::Event& event : message.event_batch().events()) {
        if (event.kind_case() == kind) found.push_back(event);
      }
    }
    return found;
  }

  std::vector<v1::Refusal> results() const {
    std::vector<v1::Refusal> found;
    for (const v1::ServerMessage& message : link->messages) {
      if (message.has_order_result()) found.push_back(message.order_result().refusal());
    }
    return found;
  }
};

constexpr v1::Refusal carried_out = v1::REFUSAL_UNSPECIFIED;

class HostTest : public testing::Test {
 protected:
  Host& host() {
    if (!host_) host_.emplace(settings, catalog, world.environment());
    return *host_;
  }

  Peer connect() {
    const auto link = std::make_shared<test::FakeLink>();
    return {link, host().connect(link, "a test")};
  }

  Peer ask(const std::string& join) {
    Peer peer = connect();
    peer.say("hello { protocol_version: 1 player_name: 'Ada' }");
    peer.say("join { " + join + " }");
    return peer;
  }

  Peer join(const std::string& request = "role: ROLE_PLAYER") {
    Peer peer = ask(request);
    world.advance(0.2);
    return peer;
  }

  // The shells take about a second, in which the target moves 15 m.
  static void fire_at(const Peer& peer, int ship_index, int order_id) {
    const v1::ShipState target = peer.snapshot().ships(ship_index);
    peer.say(fmt::format("order {{ order_id: {} fire {{ aim_point_m {{ x: {} y: 5 z: {} }} }} }}",
                         order_id, target.x_m(), target.z_m()));
  }

  HostSettings settings{.spawn_distance_m = 2000};
  std::shared_ptr<const Catalog> catalog = test::barge_catalog();
  test::FakeWorld world;

 private:
  std::optional<Host> host_;
};

TEST_F(HostTest, TheWelcomeHasTheRatesTheLimitsAndTheContent) {
  const v1::Welcome welcome = join().link->messages.front().welcome();
  EXPECT_EQ(welcome.tick_hz(), 30);
  EXPECT_EQ(welcome.flush_hz(), 10);
  EXPECT_EQ(welcome.limits().frame_bytes_max(), 4096U);
  const v1::ShipClass& barge = welcome.content().ship_classes(0);
  EXPECT_EQ(barge.ship_max_m().z() - barge.ship_min_m().z(), 200);
  EXPECT_EQ(barge.handling().speed_max_mps(), 15);
  EXPECT_EQ(barge.extra_json(), R"({"nation":"none"})");
  EXPECT_THAT(barge.batteries(0).shell_types(), ElementsAre("heavy_ap"));
  EXPECT_NEAR(welcome.content().shell_types(0).drags(0).area_per_mass_m2_per_kg(),
              std::numbers::pi / 8 * 0.352 * 0.406 * 0.406 / 1225, 1e-15);
}

TEST_F(HostTest, HelloComesFirstOnceAndInTime) {
  const Peer rude = connect();
  rude.say("ping {}");
  rude.say("hello { protocol_version: 1 }");
  EXPECT_EQ(rude.close_reason(), v1::CLOSE_REASON_BAD_MESSAGE);
  EXPECT_EQ(rude.link->messages.size(), 1U);

  const Peer repeater = join();
  repeater.say("hello { protocol_version: 1 }");
  EXPECT_EQ(repeater.close_reason(), v1::CLOSE_REASON_BAD_MESSAGE);

  const Peer polite = join();
  const Peer silent = connect();
  world.advance(4.9);
  EXPECT_FALSE(silent.link->closed);
  world.advance(0.2);
  EXPECT_EQ(silent.close_reason(), v1::CLOSE_REASON_HELLO_TIMEOUT);
  EXPECT_FALSE(polite.link->closed);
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
  settings.seats = 2;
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
  spectator.inlet->disconnect();
  world.advance(0.1);
  EXPECT_EQ(join("role: ROLE_SPECTATOR").joined().role(), v1::ROLE_SPECTATOR);
}

TEST_F(HostTest, EachOrderIsAnsweredAndNoneAppliesTwice) {
  const Peer player = join();
  player.say("order { order_id: 5 steer { throttle: 0.5 } }");
  player.say("order { order_id: 5 steer { throttle: -1 } }");
  player.say("order { order_id: 4 steer { throttle: -1 } }");
  player.say("order { order_id: 6 steer { throttle: 7 } }");
  world.advance(0.1);
  EXPECT_THAT(player.results(),
              testing::UnorderedElementsAre(carried_out, v1::REFUSAL_STALE_ID, v1::REFUSAL_STALE_ID,
                                            v1::REFUSAL_OUT_OF_BOUNDS));
  EXPECT_EQ(player.snapshot().ships(0).throttle(), 0.5);

  const auto result_of = [&](int order_id, double x_m) {
    player.say(
        fmt::format("order {{ order_id: {} fire {{ aim_point_m {{ x: {} }} }} }}", order_id, x_m));
    world.advance(0.1);
    return player.last(Kind::kOrderResult).order_result();
  };
  EXPECT_EQ(result_of(7, 50000).refusal(), v1::REFUSAL_OUT_OF_RANGE);
  EXPECT_EQ(result_of(8, 5000).first_shell_id(), 1U);
  EXPECT_EQ(result_of(9, 5000).refusal(), v1::REFUSAL_RELOADING);
  world.advance(10);
  EXPECT_EQ(result_of(8, 5000).refusal(), v1::REFUSAL_STALE_ID);
  EXPECT_EQ(player.events(v1::Event::kShellFired).size(), 2U);
}

TEST_F(HostTest, OnlyAPlayerWithAShipGivesOrders) {
  const Peer early = ask("role: ROLE_PLAYER");
  const Peer spectator = ask("role: ROLE_SPECTATOR");
  const Peer outsider = ask("role: ROLE_PLAYER match_id: 9");
  for (const Peer& peer : {early, spectator, outsider}) peer.say("order { order_id: 1 steer {} }");
  world.advance(0.2);
  for (const Peer& peer : {early, spectator, outsider}) {
    EXPECT_THAT(peer.results(), ElementsAre(v1::REFUSAL_NO_SHIP));
  }
}

TEST_F(HostTest, AFloodOfOrdersCostsOnlyItsSender) {
  const Peer flooder = join();
  const Peer other = join();
  for (int id = 1; id <= 1000; ++id)
    flooder.say(fmt::format("order {{ order_id: {} steer {{}} }}", id));
  other.say("order { order_id: 1 steer {} }");
  world.advance(0.1);
  EXPECT_EQ(std::ranges::count(flooder.results(), carried_out), 16);
  EXPECT_EQ(std::ranges::count(flooder.results(), v1::REFUSAL_TOO_MANY_ORDERS), 984);
  EXPECT_THAT(other.results(), ElementsAre(carried_out));
}

TEST_F(HostTest, ALatecomerGetsAShipAndTheShellsInTheAir) {
  const Peer first = join();
  const Peer second = join();
  fire_at(first, 1, 1);
  world.advance(0.2);
  const Peer late = join();
  EXPECT_EQ(late.snapshot().ships_size(), 3);

  std::vector<std::string> told;
  const v1::Recap recap = late.last(Kind::kRecap).recap();
  for (const v1::Event& event : recap.events()) told.push_back(event.DebugString());
  const auto fired = first.events(v1::Event::kShellFired);
  EXPECT_THAT(told, ElementsAre(HasSubstr("ship_joined"), HasSubstr("ship_joined"),
                                fired.at(0).DebugString(), fired.at(1).DebugString(),
                                HasSubstr("ship_id: 3")));
  world.advance(2);
  for (const Peer& peer : {first, second, late}) {
    EXPECT_EQ(peer.events(v1::Event::kDamageDealt).size(), 2U);
  }
}

TEST_F(HostTest, OnlyItsOwnTeamAndSpectatorsSeeAShipsHelmAndGuns) {
  const Peer first = join();
  const Peer second = join();
  const Peer spectator = join("role: ROLE_SPECTATOR");
  fire_at(first, 1, 1);
  world.advance(1);
  for (const Peer& peer : {first, spectator}) {
    EXPECT_NEAR(peer.snapshot().ships(0).loaded_in_s(0), 3, 0.15);
    EXPECT_EQ(peer.snapshot().ships(0).throttle(), 1);
  }
  EXPECT_EQ(second.snapshot().ships(0).loaded_in_s_size(), 0);
  EXPECT_EQ(second.snapshot().ships(0).throttle(), 0);
  EXPECT_EQ(second.snapshot().ships(0).vz_mps(), 15);
}

TEST_F(HostTest, ThirtyTicksASecondGoOutInTenSmallWrites) {
  std::vector<Peer> players;
  while (players.size() < 24) players.push_back(join());
  for (const Peer& player : players)
    player.say("order { order_id: 1 steer { throttle: 1 rudder: 1 } }");
  const Peer& player = players.front();
  const int sends = player.link->sends;
  const std::uint32_t tick = player.snapshot().tick();
  world.advance(10);
  EXPECT_EQ(player.link->sends - sends, 100);
  EXPECT_EQ(player.snapshot().tick() - tick, 300U);
  EXPECT_THAT(player.link->snapshot_bytes, testing::AllOf(testing::Gt(1000U), testing::Lt(1150U)));
}

TEST_F(HostTest, APingIsAnsweredAtOnceWithTheMatchsTime) {
  const Peer player = join();
  const auto ping = [&] {
    player.say("ping { client_time_s: 42 }");
    return player.link->messages.back().pong();
  };
  const v1::Pong before = ping();
  world.advance(1.234);
  const v1::Pong after = ping();
  EXPECT_EQ(after.client_time_s(), 42);
  EXPECT_EQ(after.match_id(), 1U);
  EXPECT_NEAR(after.time_s() - before.time_s(), 1.234, 1e-6);
  EXPECT_NEAR(after.time_s() - player.snapshot().time_s(), 0.05, 0.05);
}

TEST_F(HostTest, AShortStallIsCaughtUpAndALongOneGivenUp) {
  const Peer player = join();
  const std::uint32_t tick = player.snapshot().tick();
  world.stall(0.2);
  world.advance(0.8);
  EXPECT_EQ(player.snapshot().tick() - tick, 30U);
  world.stall(60);
  world.advance(1);
  EXPECT_NEAR(player.snapshot().tick() - tick, 60, 6);
  EXPECT_THAT(world.log(), HasSubstr("overloaded"));
}

TEST_F(HostTest, AMatchEndsWhenASideIsSunkAndItsPlayersCanJoinAnother) {
  settings.limits.matches = 1;
  const Peer winner = join();
  const Peer loser = join();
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
  EXPECT_EQ(host().match_count(), 0U);
  EXPECT_EQ(world.tasks_waiting(), 0U);
  EXPECT_EQ(loser.link.use_count(), 2) << "only the test and the session may still hold the link";

  fire_at(winner, 1, 3);
  EXPECT_EQ(winner.results().back(), v1::REFUSAL_NO_SHIP);
  loser.say("join { role: ROLE_PLAYER }");
  world.advance(0.2);
  EXPECT_EQ(loser.joined().match_id(), 2U);
}

TEST_F(HostTest, ASeatOutlivesItsConnectionUntilEveryPlayerHasLongGone) {
  const Peer leaver = join();
  const Peer stayer = join();
  const Peer spectator = join("role: ROLE_SPECTATOR");
  leaver.inlet->disconnect();
  const int sends = leaver.link->sends;
  world.advance(60);
  EXPECT_EQ(leaver.link->sends, sends);
  EXPECT_NEAR(stayer.snapshot().ships(0).z_m(), 15 * 60, 15);

  stayer.inlet->disconnect();
  world.advance(29);
  EXPECT_EQ(host().match_count(), 1U);
  world.advance(2);
  EXPECT_EQ(host().match_count(), 0U);
  EXPECT_EQ(spectator.events(v1::Event::kMatchEnded).at(0).match_ended().reason(),
            v1::MATCH_END_REASON_ABANDONED);
}

TEST(TickSchedule, MatchesThatBeginTogetherAreSpreadOverAFlush) {
  const Instant now{std::chrono::hours(1000)};
  std::array<int, 10> in_each_10_ms{};
  for (MatchId id = 1; id <= 100; ++id) {
    const double wait_s = to_seconds(TickSchedule({}, id, now).due(0) - now) - 1.0 / 30;
    ++in_each_10_ms.at(static_cast<std::size_t>(wait_s * 100));
  }
  EXPECT_THAT(in_each_10_ms, testing::Each(testing::AllOf(testing::Ge(8), testing::Le(12))));
}

TEST(TickSchedule, FlushesKeepTheirRateWhetherOrNotItDividesTheTicks) {
  for (const double flush_hz : {1, 7, 10, 20, 30}) {
    const TickSchedule schedule({.flush_hz = flush_hz}, 1, {});
    int flushes = 0;
    for (std::uint32_t tick = 0; tick < 3000; ++tick)
      flushes += schedule.flushes_after(tick) ? 1 : 0;
    EXPECT_EQ(flushes, 100 * flush_hz);
  }
}

}  // namespace
}  // namespace broadside
