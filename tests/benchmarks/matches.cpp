// Full matches of 24 bots in the real host, on its real threads, as fast as they will go.

#include <latch>

#include "proto/messages.hpp"
#include "server/host/host.hpp"
#include "server/net/task_pool.hpp"
#include "server/ops/config.hpp"
#include "server/ops/process.hpp"
#include "tests/benchmarks/bench.hpp"

namespace broadside::bench {
namespace {

constexpr int match_count = 20;
constexpr double duration_s = 60;

// The clock stands still, and every task is run at once, the earliest first.
class FastForwardExecutor final : public Clock, public Executor {
 public:
  explicit FastForwardExecutor(unsigned threads) : pool_(threads) {}

  Instant now() const override { return {}; }
  double unix_s() const override { return 0; }
  void run_at(Instant due, std::function<void()> task) override {
    if (due < Instant(std::chrono::hours(1)))
      pool_.run_at(due - std::chrono::hours(1), std::move(task));
  }
  void stop() { pool_.stop(); }

 private:
  TaskPool pool_;
};

class Tally final : public Meter, public Log {
 public:
  void count(Counter counter, std::uint64_t /*amount*/) override {
    if (counter == Counter::matches_ended) unended.count_down();
  }
  void write(LogLevel /*level*/, LogSubject /*subject*/, std::string_view /*text*/) override {}

  std::latch unended{match_count};
};

class NullLink final : public Link {
 public:
  void send(std::string_view /*frames*/, std::string_view /*snapshot*/) override {}
  void close(std::string_view /*last_frame*/) override {}
};

// A match of bots needs a spectator.
void begin_and_watch(Receiver& client, MatchId match_id) {
  v1::ClientMessage message;
  message.mutable_hello()->set_protocol_version(protocol_version);
  client.receive(message.SerializeAsString());
  message.mutable_create_match()->set_bots(v1::CHOICE_YES);
  client.receive(message.SerializeAsString());
  message.mutable_join()->set_role(v1::ROLE_SPECTATOR);
  message.mutable_join()->set_match_id(match_id);
  client.receive(message.SerializeAsString());
}

// Returns how many such matches the threads could keep up with.
double matches_kept_up(const std::shared_ptr<const Catalog>& catalog, unsigned threads) {
  HostSettings settings = host_settings(Config{}, *catalog);
  settings.match.duration_s = duration_s;
  settings.match.abandoned_after_s = settings.limits.hello_s = settings.limits.idle_s = 1e4;
  settings.limits.resume_s = 0;  // Otherwise an ended match would wait for the clock.
  FastForwardExecutor fast_forward(threads);
  Tally tally;
  SystemEntropy entropy;
  Host host(settings, catalog, {fast_forward, fast_forward, fast_forward, tally, tally, entropy});

  // The threads are kept waiting until every match has its spectator.
  std::latch ready(1);
  for (unsigned i = 0; i < threads; ++i)
    fast_forward.run_at(Instant::min() + std::chrono::hours(1), [&] { ready.wait(); });
  std::vector<std::shared_ptr<Receiver>> clients;
  while (clients.size() < match_count) {
    clients.push_back(host.connect(std::make_shared<NullLink>(), {"", true}));
    begin_and_watch(*clients.back(), static_cast<MatchId>(clients.size()));
  }
  const Instant start = std::chrono::steady_clock::now();
  ready.count_down();
  tally.unended.wait();
  const double took_s = to_seconds(std::chrono::steady_clock::now() - start);
  fast_forward.stop();
  return match_count * duration_s / took_s;
}

void measure(const Options& options, Report& report) {
  const auto catalog = options.catalog();
  std::vector<double> on_one;
  std::vector<double> on_two;
  for (int round = 0; round < rounds; ++round) {
    on_one.push_back(matches_kept_up(catalog, 1));
    on_two.push_back(matches_kept_up(catalog, 2));
  }
  report.add("matches_on_one_thread", median(on_one));
  report.add("matches_on_two_threads", median(on_two));
  report.add("ratio", median(on_two) / median(on_one));
}

}  // namespace
}  // namespace broadside::bench

int main(int argc, char** argv) {
  return broadside::bench::run("matches", "matches of 24 bots, with no sockets and no journal",
                               {argv, argv + argc}, broadside::bench::measure);
}
