#include "server/host/workload.hpp"

#include "tests/server/host/host_fixture.hpp"

namespace broadside::test {
namespace {

TEST(Workload, IsTheShareOfTheTimeThatWentToWork) {
  Workload workload;
  const auto work = [&](int first, int count, double work_s) {
    for (int turn = first; turn < first + count; ++turn) {
      workload.add(Instant(from_seconds(0.1 * turn - work_s)), Instant(from_seconds(0.1 * turn)));
    }
  };
  work(1, 20, 0.01);
  EXPECT_EQ(workload.share(), std::nullopt);
  work(21, 200, 0.01);
  EXPECT_NEAR(workload.share().value(), 0.1, 1e-3);
  work(221, 300, 0.05);
  EXPECT_NEAR(workload.share().value(), 0.5, 1e-3);
}

// Each flush to this client takes a fifth of the time between two.
struct CostlyLink final : FakeLink {
  explicit CostlyLink(FakeWorld& given) : world(given) {}

  void send(std::string_view frames, std::string_view snapshot) override {
    if (!snapshot.empty() && is_costly) world.stall(0.02);
    FakeLink::send(frames, snapshot);
  }

  FakeWorld& world;
  bool is_costly = true;
};

TEST_F(HostTest, NoMatchBeginsPastTheLoadLimitButRunningOnesTakePlayers) {
  settings.limits.load_share = 0.5;
  const auto link = std::make_shared<CostlyLink>(world);
  const Peer first{link, host().connect(link, {"a test", true})};
  first.say("hello { protocol_version: 1 }");
  first.say("join { role: ROLE_PLAYER }");
  world.advance(4);
  EXPECT_NEAR(host().status().load_share, 0.2, 0.01);

  // Until they are measured, new matches count as much as the first.
  const Peer creator = greet();
  EXPECT_EQ(creator.create("").match_id(), 2U);
  EXPECT_EQ(creator.create("").match_id(), 3U);
  EXPECT_EQ(creator.create("").refusal(), v1::REFUSAL_SERVER_FULL);
  EXPECT_TRUE(host().status().is_full);
  EXPECT_EQ(join().joined().match_id(), 1U);

  link->is_costly = false;
  world.advance(10);
  EXPECT_EQ(creator.create("").match_id(), 4U);
}

}  // namespace
}  // namespace broadside::test
