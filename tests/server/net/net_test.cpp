#include <algorithm>
#include <future>
#include <latch>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/net/outbox.hpp"
#include "server/net/task_pool.hpp"
#include "server/net/tcp_server.hpp"
#include "tests/support/raw_socket.hpp"

namespace broadside {
namespace {

using test::RawSocket;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using namespace std::chrono_literals;

std::string take(Outbox& outbox) {
  std::string bytes;
  outbox.take(bytes);
  return bytes;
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
    const auto waited = second.get_future().wait_for(std::chrono::seconds(test::patience_s));
    overtaken.set_value(waited == std::future_status::ready);
  });
  pool.run_at(now + 20ms, [&] { second.set_value(); });
  EXPECT_TRUE(overtaken.get_future().get());
}

// Answers "big" with 100 KB, "flood" with more than an outbox holds, and the rest in kind.
class Echo final : public Service, public Log {
 public:
  std::shared_ptr<Inlet> connect(std::shared_ptr<Link> link, Remote /*remote*/) override {
    return std::make_shared<EchoInlet>(std::move(link), *this);
  }

  void write(LogLevel /*level*/, LogSubject /*subject*/, std::string_view text) override {
    const std::scoped_lock lock(mutex_);
    notes_ += text;
    noted_.notify_all();
  }

  bool await(std::string_view note) {
    std::unique_lock lock(mutex_);
    return noted_.wait_for(lock, std::chrono::seconds(test::patience_s),
                           [&] { return notes_.find(note) != std::string::npos; });
  }

 private:
  struct EchoInlet final : Inlet {
    EchoInlet(std::shared_ptr<Link> given, Log& notes) : link(std::move(given)), log(notes) {}

    std::size_t message_bytes_max() const override { return 100; }

    void receive(std::string_view message) override {
      const bool is_large = message == "big" || message == "flood";
      link->send(is_large ? std::string(100'000, '.') : std::string(message), {});
      if (message == "flood") link->send("more", {});
    }

    void hang_up(Hangup cause) override {
      const std::array words{"malformed", "too large", "too slow", "stopping"};
      link->close(words.at(static_cast<std::size_t>(cause)));
    }

    void disconnect() override { log.write(LogLevel::info, {}, "disconnected"); }

    std::shared_ptr<Link> link;
    Log& log;
  };

  std::mutex mutex_;
  std::condition_variable noted_;
  std::string notes_;
};

class TcpServerTest : public testing::Test {
 protected:
  std::uint16_t start(double stall_s = 600) {
    return server
        .emplace(TcpSettings{.threads = 2, .outbox_bytes = 1000, .stall_s = stall_s}, echo, echo)
        .port();
  }

  Echo echo;
  std::optional<TcpServer> server;
  RawSocket client;
};

TEST_F(TcpServerTest, AClientThatStopsSendingStillGetsItsAnswers) {
  client.connect(start());
  client.write("\3one\3t");
  client.write("wo");
  client.stop_writing();
  EXPECT_EQ(client.read_to_end(), "onetwo");
  EXPECT_TRUE(echo.await("disconnected"));
}

TEST_F(TcpServerTest, TheReasonArrivesThoughMuchInputIsUnread) {
  client.connect(start());
  client.write("\2hi\x7f" + std::string(100'000, '.'));
  EXPECT_EQ(client.read_to_end(), "hitoo large");
}

TEST_F(TcpServerTest, AClientWhoseOutboxOverflowsIsTooSlow) {
  client.connect(start());
  client.write("\5flood");
  EXPECT_EQ(client.read_to_end(), "too slow");
}

TEST_F(TcpServerTest, AClientThatNeverReadsIsDroppedAndCanStillLearnWhy) {
  client.shrink_receive_buffer();
  client.connect(start(0.1));
  client.write("\3big");
  ASSERT_TRUE(echo.await("disconnected"));
  const std::string bytes = client.read_to_end();
  EXPECT_THAT(bytes.substr(bytes.size() - 20), EndsWith("too slow"));
}

TEST_F(TcpServerTest, StoppingTellsEvenAClientThatDoesNotClose) {
  client.connect(start());
  client.write("\2hi");
  ASSERT_EQ(client.read(), "hi");
  server.reset();
  EXPECT_EQ(client.read_to_end(), "stopping");
}

TEST_F(TcpServerTest, RunningOutOfDescriptorsOnlyDelaysAClient) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer's check of virtual calls itself needs a free descriptor";
#endif
  const std::uint16_t port = start();
  const int lowest_free = open("/dev/null", O_RDONLY);
  close(lowest_free);
  rlimit usual{};
  getrlimit(RLIMIT_NOFILE, &usual);
  const rlimit used_up{static_cast<rlim_t>(lowest_free), usual.rlim_max};
  setrlimit(RLIMIT_NOFILE, &used_up);
  client.connect(port);
  client.write("\2hi");
  const bool complained = echo.await("cannot accept");
  setrlimit(RLIMIT_NOFILE, &usual);
  EXPECT_TRUE(complained);
  EXPECT_EQ(client.read(), "hi");
}

TEST_F(TcpServerTest, ABusyPortAndABadAddressAreExplained) {
  const std::uint16_t port = start();
  EXPECT_THAT([&] { const TcpServer second({.port = port}, echo, echo); },
              testing::ThrowsMessage<PortInUse>(HasSubstr(server->address())));
  EXPECT_THAT([&] { const TcpServer second({.bind = "127.0.0"}, echo, echo); },
              testing::ThrowsMessage<InputError>(HasSubstr("give an IP address")));
}

}  // namespace
}  // namespace broadside
