#include "server/host/queries/fair_queue.hpp"

#include "tests/server/host/host_fixture.hpp"

namespace broadside::test {
namespace {

TEST(FairQueue, RunsOneTaskOfEachClientInTurn) {
  FakeWorld world;
  FairQueue queue(world);
  std::string ran;
  for (const char client : std::string("aaaabbc")) {
    ASSERT_TRUE(queue.add({static_cast<std::uint8_t>(client)}, [&, client] { ran += client; }));
  }
  world.advance(0);
  EXPECT_EQ(ran, "abcabaa");
}

TEST(FairQueue, AClientThatFillsItIsRefusedAndAnotherIsNot) {
  FakeWorld world;
  FairQueue queue(world);
  for (std::size_t i = 0; i < FairQueue::waiting_max; ++i) ASSERT_TRUE(queue.add({1}, [] {}));
  EXPECT_FALSE(queue.add({1}, [] {}));
  bool has_run = false;
  EXPECT_TRUE(queue.add({2}, [&] { has_run = true; }));
  world.run_one();
  world.run_one();
  EXPECT_TRUE(has_run);
}

TEST(FairQueue, AQuickQueryIsAnsweredWhileSlowOnesWait) {
  FakeWorld world;
  FakeWorld stopped;
  Environment environment = world.environment();
  environment.slow_workers = &stopped;
  Host host(test_settings(), test_catalog(), environment);
  const auto link = std::make_shared<FakeLink>();
  const Peer peer{link, host.connect(link, {"a test", true})};
  peer.say("hello { protocol_version: 1 }");
  peer.say("query { query_id: 1 recordings {} }");
  peer.say("query { query_id: 2 recordings {} }");
  peer.say("query { query_id: 3 armor { ship_class: 'barge' } }");
  world.advance(0);
  ASSERT_THAT(peer.all(Kind::kAnswer), testing::SizeIs(1));
  EXPECT_EQ(peer.last(Kind::kAnswer).answer().query_id(), 3U);
  stopped.advance(0);
  EXPECT_THAT(peer.all(Kind::kAnswer), testing::SizeIs(3));
}

}  // namespace
}  // namespace broadside::test
