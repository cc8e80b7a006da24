// Tests of who may begin a match, by the server's load and by the matches that a client has.

#include "server/host/lobby/load.hpp"

#include "tests/server/host/host_fixture.hpp"

namespace broadside::test {
namespace {

using Workloads = std::vector<std::optional<Workload::Shares>>;

TEST(Load, IsThatOfTheTickThreadsOrAPortOrTheCoresWhicheverIsHighest) {
  HostSettings settings;
  settings.tick_threads = 2;
  settings.cores = 4;
  const Workloads matches(4, Workload::Shares{.of_thread = 0.125});
  EXPECT_DOUBLE_EQ(load_of(matches, {}, settings).share, 0.25);
  EXPECT_DOUBLE_EQ(load_of(matches, {.threads = 0.8, .busiest_share = 0.4}, settings).share, 0.4);
  settings.cores = 1;
  EXPECT_DOUBLE_EQ(load_of(matches, {.threads = 0.25, .busiest_share = 0.125}, settings).share,
                   0.75);
}

TEST(Load, LatenessInMostMatchesHalvesTheLimit) {
  Workloads matches(3, Workload::Shares{.of_thread = 0.125});
  matches[0] = {0.125, 0.5};
  EXPECT_FALSE(load_of(matches, {}, {}).exceeds(0.5));
  matches[1] = {0.125, 0.5};
  EXPECT_TRUE(load_of(matches, {}, {}).exceeds(0.5));
}

class MatchLimits : public HostTest {
 protected:
  // Joins a new match and leaves it running. Returns whether the server allowed that.
  bool begin_match(const std::string& key, std::optional<IpAddress> network = {}) {
    const auto link = std::make_shared<FakeLink>();
    const Peer peer{link, host().connect(link, {"a test", false, network})};
    peer.say("hello { protocol_version: 1 resume_key: '" + key + "' }");
    const bool is_created = peer.create("").match_id() != 0;
    peer.receiver->disconnect();
    return is_created;
  }
};

TEST_F(MatchLimits, BusySocketThreadsRefuseNewMatchesButNotNewPlayers) {
  join();
  world.advance(4);
  host().report_socket_load({.threads = 0.6, .busiest_share = 0.6});
  EXPECT_TRUE(host().status().is_full);
  EXPECT_EQ(greet().create("").refusal(), v1::REFUSAL_SERVER_FULL);
  EXPECT_EQ(join().joined().match_id(), 1U);
  host().report_socket_load({});
  EXPECT_EQ(greet().create("").match_id(), 2U);
}

TEST_F(MatchLimits, ReconnectingGivesAClientNoMoreMatches) {
  const std::string key(16, 'k');
  std::uint32_t begun = 0;
  for (int i = 0; i < 2000; ++i) begun += begin_match(key) ? 1 : 0;
  EXPECT_EQ(begun, settings.limits.matches_per_client);
  EXPECT_TRUE(begin_match(std::string(16, 'o')));
}

TEST_F(MatchLimits, WithoutTokensMatchesAreLimitedPerAddress) {
  settings.limits.connections_per_address = 10;
  int begun = 0;
  for (int i = 0; i < 50; ++i) begun += begin_match("", IpAddress{1}) ? 1 : 0;
  EXPECT_EQ(begun, 10);
  EXPECT_TRUE(begin_match("", IpAddress{2}));
}

}  // namespace
}  // namespace broadside::test
