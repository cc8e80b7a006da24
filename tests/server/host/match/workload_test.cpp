#include "server/host/match/workload.hpp"

#include "tests/server/host/host_fixture.hpp"

namespace broadside::test {
namespace {

TEST(Workload, IsTheShareOfTheTimeThatWentToWork) {
  Workload workload;
  const auto work = [&](int first, int count, double work_s) {
    for (int turn = first; turn < first + count; ++turn) {
      workload.add_tick(turn % 10 == 0);
      workload.add_turn(Instant(from_seconds(0.1 * turn - work_s)),
                        Instant(from_seconds(0.1 * turn)));
    }
  };
  work(1, 20, 0.01);
  EXPECT_FALSE(workload.shares());
  work(21, 200, 0.01);
  EXPECT_NEAR(workload.shares().value().of_thread, 0.1, 1e-3);
  work(221, 300, 0.05);
  EXPECT_NEAR(workload.shares().value().of_thread, 0.5, 1e-3);
  EXPECT_NEAR(workload.shares().value().late, 0.1, 0.01);
}

// Each flush to this client uses a share of the 0.1 s flush interval.
struct CostlyLink final : FakeLink {
  explicit CostlyLink(FakeWorld& given) : world(given) {}

  void send(std::string_view frames, std::string_view snapshot) override {
    if (!snapshot.empty()) world.stall(cost_s);
    FakeLink::send(frames, snapshot);
  }

  FakeWorld& world;
  double cost_s = 0.01;
};

TEST_F(HostTest, NoMatchBeginsPastTheLoadLimitButRunningOnesTakePlayers) {
  settings.limits.load_share = 0.25;
  const auto link = std::make_shared<CostlyLink>(world);
  const Peer first{link, host().connect(link, {"a test", true})};
  first.say("hello { protocol_version: 1 }");
  first.say("join { role: ROLE_PLAYER }");
  world.advance(4);
  EXPECT_NEAR(host().status().load_share, 0.1, 0.005);

  // Until they are measured, new matches count as much as the first.
  const Peer creator = greet();
  EXPECT_EQ(creator.create("").match_id(), 2U);
  EXPECT_EQ(creator.create("").match_id(), 3U);
  EXPECT_EQ(creator.create("").refusal(), v1::REFUSAL_SERVER_FULL);
  EXPECT_TRUE(host().status().is_full);
  EXPECT_EQ(join().joined().match_id(), 1U);

  link->cost_s = 0;
  world.advance(10);
  EXPECT_EQ(creator.create("").match_id(), 4U);
}

TEST_F(HostTest, TheLoadLimitIsHalvedWhileTicksRunLateAndThroughALull) {
  settings.limits.load_share = 0.25;
  const auto link = std::make_shared<CostlyLink>(world);
  const Peer first{link, host().connect(link, {"a test", true})};
  first.say("hello { protocol_version: 1 }");
  first.say("join { role: ROLE_PLAYER }");
  const auto is_full_at = [&](double cost_s, int seconds) {
    link->cost_s = cost_s;
    for (int second = 0; second < seconds; ++second) {
      first.say("ping {}");
      world.advance(1);
    }
    EXPECT_NEAR(host().status().load_share, cost_s / 0.1, 0.01);
    return host().status().is_full;
  };

  // A tick has 33 ms. Both costs lie between the limit and its half.
  EXPECT_FALSE(is_full_at(0.015, 24));
  EXPECT_TRUE(is_full_at(0.02, 24));
  EXPECT_TRUE(is_full_at(0.015, 24));
  EXPECT_FALSE(is_full_at(0.015, 90));
}

}  // namespace
}  // namespace broadside::test
