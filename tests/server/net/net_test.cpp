#include <algorithm>
#include <future>
#include <latch>

#include <arpa/inet.h>
#include <gmock/gmock.h>

#include "server/base/system_clock.hpp"
#include "server/net/connection_limiter.hpp"
#include "server/net/outbox.hpp"
#include "server/net/task_pool.hpp"
#include "tests/support/raw_socket.hpp"

namespace broadside {
namespace {

using testing::ElementsAre;
using namespace std::chrono_literals;

std::string take(Outbox& outbox) {
  Outbox::Batch batch;
  outbox.take(batch);
  return std::string(batch.bytes());
}

TEST(Outbox, SharedBytesKeepTheirPlaceAndAreNotCopied) {
  const auto recap = std::make_shared<const std::string>("recap");
  Outbox outbox(10);
  outbox.send("a", "[1]");
  outbox.send_shared(recap, 100);
  outbox.send("b", "[2]");
  EXPECT_EQ(take(outbox), "a[1]");
  Outbox::Batch batch;
  outbox.take(batch);
  EXPECT_EQ(batch.bytes().data(), recap->data());
  EXPECT_EQ(take(outbox), "b[2]");
}

TEST(Outbox, SharedBytesCountTowardsTheLimit) {
  const auto recap = std::make_shared<const std::string>(60, 'x');
  Outbox outbox(10);
  for (int i = 0; i < 3; ++i) outbox.send_shared(recap, 100);
  EXPECT_EQ(outbox.state(), Outbox::State::overflowed);
  EXPECT_EQ(recap.use_count(), 1);
}

TEST(Outbox, ANewerSnapshotReplacesAnUnsentOneAndNothingElseMoves) {
  Outbox outbox(100);
  outbox.send("a", "[1]");
  outbox.send("b", "[22]");
  outbox.send("c", "");
  EXPECT_EQ(take(outbox), "ab[22]c");
  outbox.send("d", "[3]");
  EXPECT_EQ(take(outbox), "d[3]");
  for (int flush = 0; flush < 1000; ++flush) outbox.send("", "[4]");
  EXPECT_EQ(take(outbox), "[4]");
}

TEST(Outbox, PastItsLimitItKeepsOnlyTheLastFrame) {
  Outbox outbox(10);
  outbox.send(std::string(50, 'x'), "");
  EXPECT_EQ(outbox.state(), Outbox::State::open);
  outbox.send("y", "");
  EXPECT_EQ(outbox.state(), Outbox::State::overflowed);
  outbox.send("z", "");
  outbox.close("bye");
  outbox.close("bye again");
  EXPECT_EQ(take(outbox), "bye");
}

TEST(Outbox, ABurstRaisesTheLimitUntilTheClientHasCaughtUp) {
  Outbox outbox(10);
  outbox.send_burst(std::string(50, 'x'), "", 100);
  EXPECT_EQ(take(outbox).size(), 50U);
  for (int flush = 0; flush < 9; ++flush) outbox.send("0123456789", "");
  EXPECT_EQ(take(outbox).size(), 90U);
  EXPECT_EQ(take(outbox), "");
  for (int flush = 0; flush < 3; ++flush) outbox.send("0123456789", "");
  EXPECT_EQ(outbox.state(), Outbox::State::overflowed);
}

TEST(Outbox, SmallSendsAreWrittenDirectlyUntilOneIsBlocked) {
  Outbox outbox(100);
  std::string written;
  int alerts = 0;
  outbox.set_alert([&] { ++alerts; });
  outbox.set_direct_write([&](std::string_view frames, std::string_view snapshot) {
    written.append(frames).append(snapshot);
    return frames != "blocked";
  });
  take(outbox);
  outbox.send("a", "[1]");
  EXPECT_EQ(alerts, 0);
  outbox.send("blocked", "[2]");
  EXPECT_EQ(alerts, 1);
  outbox.send("c", "[3]");
  outbox.send("d", "[4]");
  EXPECT_EQ(written, "a[1]blocked[2]");
  EXPECT_EQ(take(outbox), "cd[4]");

  take(outbox);
  const std::string large(Outbox::direct_bytes_max + 1, 'x');
  outbox.send(large, "");
  EXPECT_EQ(take(outbox), large);
}

TEST(Outbox, AlertsOnlyAWriterThatWaits) {
  Outbox outbox(100);
  int alerts = 0;
  outbox.set_alert([&] { ++alerts; });
  take(outbox);
  outbox.send("a", "");
  outbox.send("b", "");
  take(outbox);
  outbox.send("c", "");
  EXPECT_EQ(alerts, 1);
}

TEST(TaskPool, RunsTasksInOrderAndNoneEarly) {
  std::vector<int> order;
  std::latch queued(1);
  std::latch done(3);
  TaskPool pool(1);
  pool.run_at({}, [&] { queued.wait(); });
  pool.run_at(SystemClock().now() + 1h, [&] { order.push_back(-1); });
  const Instant start = SystemClock().now();
  for (const int delay_ms : {30, 10, 20}) {
    const Instant due = start + std::chrono::milliseconds(delay_ms);
    pool.run_at(due, [&, due, delay_ms] {
      EXPECT_GE(SystemClock().now(), due);
      order.push_back(delay_ms);
      done.count_down();
    });
  }
  queued.count_down();
  done.wait();
  pool.stop();
  EXPECT_THAT(order, ElementsAre(10, 20, 30));
}

TEST(TaskPool, ALongTaskHoldsUpNoOther) {
  std::promise<void> second;
  std::promise<bool> overtaken;
  TaskPool pool(2);
  const Instant now = SystemClock().now();
  pool.run_at(now + 10ms, [&] {
    const auto waited = second.get_future().wait_for(std::chrono::seconds(test::timeout_s));
    overtaken.set_value(waited == std::future_status::ready);
  });
  pool.run_at(now + 20ms, [&] { second.set_value(); });
  EXPECT_TRUE(overtaken.get_future().get());
}

IpAddress ip(const char* text) {
  IpAddress address{};
  EXPECT_EQ(inet_pton(AF_INET6, text, address.data()), 1);
  return address;
}

TEST(ConnectionLimiter, CountsIpv4ByAddressAndIpv6ByNetworkAndSparesLoopback) {
  ConnectionLimiter limiter({.connections_per_address = 1});
  std::vector<std::unique_ptr<ConnectionLimiter::Slot>> slots;
  const auto is_admitted = [&](const char* address) {
    return slots.emplace_back(limiter.enter(ip(address)))->is_admitted();
  };
  for (const char* address :
       {"::ffff:192.0.2.1", "::ffff:192.0.2.2", "2001:db8:0:1::1", "2001:db8:0:2::1", "::1", "::1",
        "::ffff:127.0.0.9", "::ffff:127.0.0.9"}) {
    EXPECT_TRUE(is_admitted(address)) << address;
  }
  EXPECT_FALSE(is_admitted("::ffff:192.0.2.1"));
  EXPECT_FALSE(is_admitted("2001:db8:0:1:ffff::2"));
  EXPECT_EQ(limiter.connections(), 8U);
  slots.clear();
  EXPECT_EQ(limiter.connections(), 0U);
  EXPECT_TRUE(is_admitted("::ffff:192.0.2.1"));
}

TEST(ConnectionLimiter, TheNumberOfPendingRefusalsIsLimited) {
  ConnectionLimiter limiter({.connections = 1});
  std::vector<std::unique_ptr<ConnectionLimiter::Slot>> slots;
  while (auto slot = limiter.enter(ip("::1"))) slots.push_back(std::move(slot));
  EXPECT_EQ(slots.size(), 1 + ConnectionLimiter::refusals_max);
  slots.pop_back();
  EXPECT_FALSE(limiter.enter(ip("::1"))->is_admitted());
  limiter.set_limits({.connections = 2});
  EXPECT_TRUE(limiter.enter(ip("::1"))->is_admitted());
}

}  // namespace
}  // namespace broadside
