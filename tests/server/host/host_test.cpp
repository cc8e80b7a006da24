#include <numbers>

#include "server/host/match/tick_schedule.hpp"
#include "tests/server/host/host_fixture.hpp"

namespace broadside::test {
namespace {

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

TEST_F(HostTest, NoPlayerFiresEarlyOrMovesAnothersShipHoweverItAsks) {
  const Peer cheat = join();
  const Peer other = join();
  for (int id = 1; id <= 300 * 8; id += 8) {
    for (int again = 0; again < 7; ++again) {
      cheat.order(id + again, "fire { aim_point_m { x: -9000 } }");
    }
    cheat.order(id + 7, "steer { throttle: -1 rudder: 1 }");
    world.advance(1.0 / 30);
  }
  world.advance(0.1);
  const auto fired = other.events(v1::Event::kShellFired);
  ASSERT_EQ(fired.size(), 6U);
  for (std::size_t index = 0; index < fired.size(); ++index) {
    EXPECT_EQ(fired[index].shell_fired().ship_id(), cheat.joined().ship_id());
    EXPECT_EQ(fired[index].tick() - fired[0].tick(), index / 2 * 4 * 30);
  }
  EXPECT_EQ(other.snapshot().ships(1).throttle(), 1);
  EXPECT_EQ(other.snapshot().ships(1).rudder(), 0);
}

TEST_F(HostTest, QueriesAreAnsweredUpToTheRateAndUnderTheMatchsSettings) {
  settings.limits.queries_per_s = 3;
  const Peer peer = greet();
  const auto flights_s = [&](int queries) {
    peer.link->messages.clear();
    for (int query = 0; query < queries; ++query) {
      peer.say("query { aim { shell_type: 'heavy_ap' from_m { y: 9 } target_m { x: 9000 } } }");
    }
    world.advance(0);
    std::vector<double> found;
    for (const v1::ServerMessage& message : peer.all(Kind::kAnswer)) {
      if (message.answer().has_aim()) found.push_back(message.answer().aim().flight_s());
      EXPECT_EQ(message.answer().has_aim(),
                message.answer().refusal() != v1::REFUSAL_TOO_MANY_QUERIES);
    }
    EXPECT_EQ(std::ssize(peer.all(Kind::kAnswer)), queries);
    return found;
  };
  const std::vector<double> usual_s = flights_s(10);
  ASSERT_EQ(usual_s.size(), 3U);
  world.advance(0.4);
  EXPECT_EQ(flights_s(10).size(), 1U);

  peer.say("create_match { time_scale: 1 }");
  peer.say("join { role: ROLE_DIRECTOR }");
  world.advance(10);
  EXPECT_THAT(flights_s(10), testing::AllOf(testing::SizeIs(3), testing::Each(testing::DoubleNear(
                                                                    usual_s[0] * 2.75, 1e-6))));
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

  std::vector<std::string> emitted;
  const v1::Recap recap = late.last(Kind::kRecap).recap();
  for (const v1::Event& event : recap.events()) emitted.push_back(event.DebugString());
  const auto fired = first.events(v1::Event::kShellFired);
  EXPECT_THAT(emitted, ElementsAre(HasSubstr("ship_joined"), HasSubstr("ship_joined"),
                                   HasSubstr("ship_id: 3"), fired.at(0).DebugString(),
                                   fired.at(1).DebugString(), HasSubstr("match_started")));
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
    EXPECT_NEAR(peer.snapshot().ships(0).loaded_in_ms(0), 3000, 150);
    EXPECT_EQ(peer.snapshot().ships(0).throttle(), 1);
  }
  EXPECT_EQ(second.snapshot().ships(0).loaded_in_ms_size(), 0);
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
  EXPECT_THAT(player.link->snapshot_bytes, testing::Lt(1300U));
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

TEST(TickSchedule, MatchesAreSpreadEvenlyOverTheShiftsOfAFlush) {
  std::array<int, 15> in_each_shift{};
  for (MatchId id = 1; id <= 150; ++id) {
    const Instant now = Instant(std::chrono::hours(1000)) + from_seconds(0.0123 * id);
    const Instant due = TickSchedule(MatchPlan{}, id, now).due(0);
    EXPECT_GT(due, now);
    EXPECT_LT(to_seconds(due - now), 1.0 / 30 + 0.1);
    const double shifts = to_seconds(due.time_since_epoch()) * 150;
    EXPECT_NEAR(shifts, std::round(shifts), 1e-4);
    ++in_each_shift.at(std::llround(shifts) % 15);
  }
  EXPECT_THAT(in_each_shift, testing::Each(testing::AllOf(testing::Ge(8), testing::Le(12))));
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
}  // namespace broadside::test
