// Tests of the backlog of messages that arrives at once after a stall.

#include <map>

#include "tests/server/host/host_fixture.hpp"

namespace broadside::test {
namespace {

class Stall : public HostTest {
 protected:
  Stall() { settings.limits = {}; }

  int give(const Peer& peer, const std::string& text) {
    peer.order(++last_id_, text);
    return last_id_;
  }

  static std::string point(const char* kind, double x_m, double z_m, int battery = 0) {
    return fmt::format("{} {{ battery: {} aim_point_m {{ x: {} y: 5 z: {} }} }}", kind, battery,
                       x_m, z_m);
  }

  // Returns the results by order id, and checks that each order has exactly one.
  std::map<int, v1::Refusal> results_of(const Peer& peer) {
    world.advance(0.2);
    std::map<int, v1::Refusal> results;
    for (const v1::ServerMessage& message : peer.all(Kind::kOrderResult)) {
      const v1::OrderResult& result = message.order_result();
      EXPECT_TRUE(results.emplace(result.order_id(), result.refusal()).second);
    }
    EXPECT_EQ(std::ssize(results), last_id_);
    return results;
  }

 private:
  int last_id_ = 0;
};

TEST_F(Stall, TheNewestAimOfEachBatteryAndTheNewestSteerWin) {
  const Peer peer = join();
  world.advance(2);
  const int other_battery = give(peer, point("aim", 0, 0, 9));
  int steer = 0;
  int aim = 0;
  for (int i = 1; i <= 40; ++i) {
    if (i == 20 || i == 22) steer = give(peer, fmt::format("steer {{ throttle: {} }}", i / -44.0));
    aim = give(peer, point("aim", i, 0));
  }
  const auto results = results_of(peer);
  EXPECT_EQ(results.at(steer), carried_out);
  EXPECT_EQ(results.at(aim), carried_out);
  EXPECT_EQ(results.at(other_battery), v1::REFUSAL_UNKNOWN_BATTERY);
  EXPECT_EQ(peer.snapshot().ships(0).throttle(), -0.5);
  EXPECT_EQ(std::ranges::count(peer.results(), v1::REFUSAL_TOO_MANY_ORDERS), 43 - 16);
}

TEST_F(Stall, AHeldTriggerFiresOnceAndCrowdsOutNothing) {
  const Peer peer = join();
  join();
  const v1::ShipState target = peer.snapshot().ships(1);
  world.stall(2);
  const int first = give(peer, point("fire", target.x_m(), target.z_m()));
  int repair = 0;
  int aim = 0;
  int last = 0;
  for (int i = 0; i < 120; ++i) {
    if (i == 60) repair = give(peer, "repair {}");
    aim = give(peer, point("aim", i, 0));
    last = give(peer, point("fire", double{target.x_m()} + i, target.z_m()));
  }
  const int steer = give(peer, "steer { throttle: -1 }");
  const auto results = results_of(peer);
  for (const int id : {first, aim, steer}) EXPECT_EQ(results.at(id), carried_out) << id;
  EXPECT_EQ(results.at(repair), v1::REFUSAL_NOTHING_TO_REPAIR);
  EXPECT_EQ(results.at(last), v1::REFUSAL_RELOADING);
  EXPECT_THAT(peer.results(), testing::Not(testing::Contains(v1::REFUSAL_STALE_ID)));
}

TEST_F(Stall, OrdersThatAllDifferAreStillLimited) {
  const Peer peer = join();
  for (int battery = 10; battery < 30; ++battery) give(peer, point("aim", 0, 0, battery));
  for (const auto& [id, refusal] : results_of(peer)) {
    EXPECT_EQ(refusal, id <= 16 ? v1::REFUSAL_UNKNOWN_BATTERY : v1::REFUSAL_TOO_MANY_ORDERS);
  }
}

TEST_F(Stall, PlayGoesOnAfterEachStallUpToTheIdleLimit) {
  const Peer peer = join();
  for (const auto& [stall_s, per_s] : {std::pair{4, 60}, {29, 60}, {29, 200}, {4, 200}}) {
    world.stall(stall_s);
    int last = 0;
    for (int i = 0; i < stall_s * per_s; ++i) last = give(peer, point("aim", i, 0));
    EXPECT_EQ(results_of(peer).at(last), carried_out);
  }
  EXPECT_FALSE(peer.link->closed);
}

TEST_F(Stall, AFloodIsClosedHoweverLongItsSenderWasQuietBefore) {
  const Peer pinging = greet();
  const Peer listing = greet();
  for (int i = 0; i < 10; ++i) {
    world.advance(20);
    for (const Peer& peer : {pinging, listing}) peer.receiver->keep_alive();
  }
  for (int i = 0; i < 7000; ++i) pinging.say("ping {}");
  for (int i = 0; i < 300; ++i) listing.say("list_matches {}");
  EXPECT_EQ(pinging.all(Kind::kPong).size(), 31U * 200);
  EXPECT_EQ(listing.all(Kind::kMatchList).size(), 200U);
  EXPECT_THAT(world.closes, ElementsAre("too_many_messages", "too_many_messages"));
}

}  // namespace
}  // namespace broadside::test
