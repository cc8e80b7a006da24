#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "ballistics/random.hpp"
#include "server/host/host.hpp"
#include "tests/proto/text_messages.hpp"

namespace broadside::test {

// A clock that advances only on request, and an executor that runs tasks on the caller's thread.
class FakeWorld final : public Clock, public Executor, public Log, public Meter, public Entropy {
 public:
  Environment environment() { return {*this, *this, *this, *this, *this, *this}; }

  Instant now() const override { return now_; }
  double unix_s() const override { return 1'800'000'000 + to_seconds(now_.time_since_epoch()); }
  std::uint64_t draw() override { return random_.bits(); }
  void count(Counter counter, std::uint64_t amount) override { counts[counter] += amount; }
  void record_close(std::string_view reason) override { closes.emplace_back(reason); }
  void run_at(Instant due, std::function<void()> task) override {
    tasks_.emplace(due, std::move(task));
  }
  void write(LogLevel /*level*/, LogSubject /*subject*/, std::string_view text) override {
    log_ += std::string(text) + "\n";
  }

  void advance(double seconds) {
    const Instant end = now_ + from_seconds(seconds);
    while (!tasks_.empty() && tasks_.begin()->first <= end) {
      const auto task = tasks_.extract(tasks_.begin());
      now_ = std::max(now_, task.key());
      task.mapped()();
    }
    now_ = end;
  }

  // Runs only the next task, even if it is not due yet.
  void run_one() {
    const auto task = tasks_.extract(tasks_.begin());
    now_ = std::max(now_, task.key());
    task.mapped()();
  }

  // Advances time without running tasks, as on an overloaded machine.
  void stall(double seconds) { now_ += from_seconds(seconds); }

  const std::string& log() const { return log_; }
  std::size_t tasks_waiting() const { return tasks_.size(); }

  std::map<Counter, std::uint64_t> counts;
  std::vector<std::string> closes;

 private:
  Random random_{1, Purpose::bot, {}};
  Instant now_{std::chrono::hours(1000)};
  std::multimap<Instant, std::function<void()>> tasks_;
  std::string log_;
};

// Stores everything that it is sent.
struct FakeLink : Link {
  void send(std::string_view frames, std::string_view snapshot) override {
    if (closed) return;
    ++sends;
    snapshot_bytes = snapshot.size();
    for (auto& message : server_messages(std::string(frames) + std::string(snapshot))) {
      messages.push_back(std::move(message));
    }
  }

  void send_burst(std::string_view frames, std::string_view snapshot,
                  std::size_t /*backlog_bytes_max*/) override {
    ++bursts;
    send(frames, snapshot);
  }

  void close(std::string_view last_frame) override {
    send(last_frame, {});
    closed = true;
  }

  std::vector<v1::ServerMessage> messages;
  int sends = 0;
  int bursts = 0;
  std::size_t snapshot_bytes = 0;
  bool closed = false;
};

}  // namespace broadside::test
