#include <condition_variable>
#include <mutex>
#include <set>

#include <gtest/gtest.h>

#include "server/bots/bot_controller.hpp"
#include "server/net/task_pool.hpp"
#include "tests/server/host/fakes.hpp"
#include "tests/server/host/test_content.hpp"
#include "tests/support/raw_socket.hpp"

namespace broadside {
namespace {

// A bot that answers each flush before the next tick, so that its orders are the same in every run.
// It leaves after a minute.
class ScriptedPlayer final : public test::FakeLink {
 public:
  // The players that the current task on this thread has sent to.
  static inline thread_local std::vector<ScriptedPlayer*> addressed;

  void send(std::string_view frames, std::string_view snapshot) override {
    FakeLink::send(frames, snapshot);
    if (!snapshot.empty()) addressed.push_back(this);
  }

  void begin(Receiver& receiver) {
    receiver_ = &receiver;
    receiver.receive(test::client_bytes("hello { protocol_version: 1 }"));
    receiver.receive(test::client_bytes("join { role: ROLE_PLAYER }"));
  }

  void answer() {
    for (const v1::ServerMessage& message : std::exchange(messages, {})) {
      if (message.has_welcome()) content_ = message.welcome().content();
      if (message.has_joined())
        controller_.emplace(content_, message.joined(),
                            bots::chart_of(message.joined().settings()));
      for (const v1::Event& event : message.recap().events()) controller_->on_event(event);
      for (const v1::Event& event : message.event_batch().events()) controller_->on_event(event);
      if (message.has_snapshot()) act_on(message.snapshot());
    }
  }

 private:
  void act_on(const v1::Snapshot& snapshot) {
    if (snapshot.time_s() > 60) return receiver_->disconnect();
    for (const v1::Order& order : controller_->command(snapshot)) {
      v1::ClientMessage message;
      *message.mutable_order() = order;
      message.mutable_order()->set_order_id(++orders_);
      receiver_->receive(message.SerializeAsString());
    }
  }

  Receiver* receiver_ = nullptr;
  v1::Content content_;
  std::optional<BotController> controller_;
  std::uint32_t orders_ = 0;
};

// Runs a host's tasks on the real pool as fast as possible, and keeps each match's last log line.
class FastForwardExecutor final : public Clock, public Executor, public Log {
 public:
  explicit FastForwardExecutor(unsigned threads) : pool_(threads) {}

  Instant now() const override { return {}; }
  double unix_s() const override { return 0; }

  void run_at(Instant due, std::function<void()> task) override {
    scheduled.emplace(due, std::move(task));
  }

  void write(LogLevel /*level*/, LogSubject subject, std::string_view text) override {
    if (!text.starts_with("ended")) return;
    const std::scoped_lock lock(mutex_);
    endings_[subject.match_id] = text;
    ended_.notify_all();
  }

  std::map<MatchId, std::string> run(std::size_t matches) {
    release();
    std::unique_lock lock(mutex_);
    ended_.wait_for(lock, std::chrono::seconds(test::timeout_s),
                    [&] { return endings_.size() == matches; });
    lock.unlock();
    pool_.stop();
    return endings_;
  }

 private:
  // Tasks that this thread has scheduled. They are held until the players have sent their orders.
  static inline thread_local std::multimap<Instant, std::function<void()>> scheduled;

  void release() {
    for (ScriptedPlayer* player : std::exchange(ScriptedPlayer::addressed, {})) player->answer();
    for (auto& [due, task] : std::exchange(scheduled, {})) {
      pool_.run_at(due - std::chrono::hours(1), [this, work = std::move(task)] {
        work();
        release();
      });
    }
  }

  std::mutex mutex_;
  std::condition_variable ended_;
  std::map<MatchId, std::string> endings_;
  TaskPool pool_;
};

std::map<MatchId, std::string> endings_on(unsigned threads, std::size_t matches) {
  HostSettings settings = test::test_settings();
  settings.match.seats = 6;

  settings.match.abandoned_after_s = 1;
  settings.limits.resume_s = 0;
  Catalog catalog = *test::test_catalog(9000);
  // This makes the result depend on the seed.
  catalog.ship_classes[0].batteries[0].dispersion.base_m = 40;
  FastForwardExecutor fast_forward(threads);
  Meter meter;
  test::FakeWorld entropy;
  Host host(settings, std::make_shared<const Catalog>(catalog),
            {fast_forward, fast_forward, fast_forward, fast_forward, meter, entropy});
  std::vector<std::shared_ptr<Receiver>> receivers;
  while (receivers.size() < matches * settings.match.seats) {
    const auto player = std::make_shared<ScriptedPlayer>();
    player->begin(*receivers.emplace_back(host.connect(player, {"a test"})));
  }
  return fast_forward.run(matches);
}

TEST(HostThreads, MatchesReachTheSameStateOnOneThreadAndOnFour) {
  const auto alone = endings_on(1, 8);
  std::set<std::string> different;
  for (const auto& [match_id, ending] : alone) {
    EXPECT_NE(ending.find("state hash"), std::string::npos);
    EXPECT_EQ(ending.find("abandoned"), std::string::npos) << "the bots should have fought";
    different.insert(ending);
  }
  EXPECT_EQ(different.size(), 8U);
  EXPECT_EQ(endings_on(4, 8), alone);
}

}  // namespace
}  // namespace broadside
