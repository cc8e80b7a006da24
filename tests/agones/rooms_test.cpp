#include <algorithm>
#include <random>
#include <vector>

#include <gtest/gtest.h>

#include "server/ops/agones_rooms.hpp"

namespace broadside {
namespace {

constexpr int claim_s = 60;

class Rooms : public testing::Test {
 protected:
  void begin() { ++status.matches_begun, ++status.matches; }
  void end() { ++status.matches_ended, --status.matches; }

  // Runs a round at this time, and returns the count.
  std::size_t at(int time_s) { return count -= settle(time_s); }

  std::size_t settle(int time_s) {
    return ledger.settle(Instant(std::chrono::seconds(time_s)), status, count);
  }

  RoomLedger ledger{std::chrono::seconds(claim_s)};
  HostStatus status;
  std::size_t count = 0;
};

TEST_F(Rooms, AreHeldForAsLongAsTheirMatchRuns) {
  count = 1;
  EXPECT_EQ(at(0), 1);
  begin();
  EXPECT_EQ(at(50), 1);
  EXPECT_EQ(at(5000), 1);
  end();
  EXPECT_EQ(at(5002), 0);
}

TEST_F(Rooms, ThatNobodyClaimsExpireSeparately) {
  count = 1;
  at(0);
  ++count;
  at(30);
  EXPECT_EQ(at(59), 2);
  EXPECT_EQ(at(60), 1);
  EXPECT_EQ(at(89), 1);
  EXPECT_EQ(at(90), 0);
}

TEST_F(Rooms, ComeBackFromAMatchThatFellBetweenTwoRounds) {
  count = 1;
  begin();
  end();
  EXPECT_EQ(at(0), 0);
}

TEST_F(Rooms, AreNotLoweredForAMatchThatHadNone) {
  begin();
  at(0);
  count = 1;
  at(20);
  end();
  EXPECT_EQ(at(22), 1);
  EXPECT_EQ(ledger.unclaimed(), 1);
}

TEST_F(Rooms, AreNotClaimedByAMatchThatEndedBeforeTheyCame) {
  begin();
  end();
  at(0);
  count = 1;
  EXPECT_EQ(at(2), 1);
  EXPECT_EQ(ledger.unclaimed(), 1);
}

TEST_F(Rooms, AreClaimedByAMatchThatBeganBeforeTheCountRose) {
  begin();
  at(0);
  count = 1;
  at(2);
  EXPECT_EQ(at(500), 1);
  end();
  EXPECT_EQ(at(502), 0);
}

TEST_F(Rooms, FollowACountThatOthersLowered) {
  count = 3;
  begin();
  at(0);
  count = 0;
  end();
  EXPECT_EQ(settle(2), 0);
  EXPECT_EQ(settle(500), 0);
}

// A third of the requests are lost, and a quarter of the allocations get no player.
TEST_F(Rooms, AreNeverFewerThanAreNeededAndAllComeBack) {
  struct Booking {
    int begin_s = 0;
    int end_s = 0;
  };
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    ledger = RoomLedger(std::chrono::seconds(claim_s));
    status = {};
    std::vector<Booking> bookings;
    for (int now_s = 0; now_s < 3000; ++now_s) {
      if (now_s < 600 && below(10) == 0) {
        ++count;
        const int begin_s = now_s + below(claim_s);
        if (below(4) > 0) bookings.push_back({begin_s, begin_s + below(200)});
      }
      for (const Booking& booking : bookings) {
        if (booking.begin_s == now_s) begin();
        if (booking.end_s == now_s) end();
      }
      const std::size_t freed = settle(now_s);
      if (below(3) > 0) count -= freed;
      const auto needed =
          std::ranges::count_if(bookings, [&](const Booking& one) { return one.end_s > now_s; });
      ASSERT_GE(count, needed) << "seed " << seed << " at " << now_s;
    }
    ASSERT_EQ(count, 0) << "seed " << seed;
  }
}

}  // namespace
}  // namespace broadside
