// Runs the real host, journal and client library on a simulated clock, network and disk.
// BROADSIDE_TRIALS sets the number of seeds.

#include <deque>
#include <map>
#include <set>
#include <stdexcept>

#include <gtest/gtest.h>

#include "server/journal/journal.hpp"
#include "server/journal/read/reader.hpp"
#include "server/journal/read/rebuild.hpp"
#include "server/journal/read/results.hpp"
#include "server/journal/read/verify.hpp"
#include "server/journal/write/result_sender.hpp"
#include "tests/proto/precision.hpp"
#include "tests/server/host/test_content.hpp"
#include "tests/simulation/flaky_network.hpp"
#include "tests/simulation/observed_client.hpp"
#include "tests/support/fake_disk.hpp"

namespace broadside::test {
namespace {

constexpr double match_s = 25;
constexpr const char* recording = "replays/1.bsr";

// A simulated thread. Its tasks run in order of due time, after a delay, and die with the process.
struct Thread final : Executor {
  FakeWorld* world = nullptr;
  std::function<double()> delay_s = [] { return 0; };
  std::function<bool()> is_alive;
  Instant busy_until;

  void run_at(Instant due, std::function<void()> task) override {
    if (const double wait_s = delay_s(); wait_s > 0 && due <= world->now()) {
      due = busy_until = std::max(busy_until, world->now()) + from_seconds(wait_s);
    }
    world->run_at(due, [alive = is_alive, work = std::move(task)] {
      if (alive()) work();
    });
  }
};

// The contents of a finished recording.
struct Truth {
  struct Applied {
    double mark = 0;
    std::uint32_t tick = 0;
  };

  std::array<std::map<std::uint64_t, std::string>, team_count + 1> events;  // By audience, number.
  EventNumbers end_numbers{};
  std::multiset<double> marks;
  std::vector<Applied> directed;  // In order.
  long gaps = 0;
  bool has_ended = false;

  explicit Truth(Disk& disk) {
    RecordingReader reader(disk.open(recording, Disk::Mode::read), recording);
    while (const std::optional<RecordingEntry> entry = reader.next()) {
      end_numbers = reader.match_state().next_event_numbers;
      gaps += reader.gap() ? 1 : 0;
      std::visit([&](const auto& one) { add(one); }, *entry);
    }
    has_ended = reader.match_state().ending.has_value();
  }

  void add(const RecordedTick& tick) {
    for (const Command& command : tick.commands) {
      if (const auto* salvo = std::get_if<FireSalvo>(&command)) marks.insert(salvo->aim_point_m.y);
      if (const auto* heal = std::get_if<HealShip>(&command)) {
        marks.insert(heal->amount);
        directed.push_back({heal->amount, tick.tick});
      }
    }
  }

  void add(const RecordedFlush& flush) {
    for (Team team = 0; team <= team_count; ++team) {
      std::uint64_t number = end_numbers[team];
      std::for_each(flush.events.rbegin(), flush.events.rend(), [&](const EncodedEvent& encoded) {
        if (team == no_team ? encoded.is_redacted : !encoded.known_to.has(team)) return;
        events[team][--number] = *encoded.bytes;
      });
    }
  }
};

// Every run has dropped and stalled connections, clean stops, and a receiver of results that fails.
struct Faults {
  bool crashes = false;
  bool slow_disk = false;
  bool full_disk = false;
  bool power_cuts = false;

  bool can_set_a_match_back() const { return power_cuts || (crashes && (slow_disk || full_disk)); }
};

struct Tally {
  long crashes = 0;
  long power_cuts = 0;
  long stops = 0;
  long gaps = 0;
  long resumes = 0;
  long fresh_starts = 0;
  long events = 0;
  long orders = 0;
  long compact_snapshots = 0;
};

struct Server {
  std::shared_ptr<bool> is_alive = std::make_shared<bool>(true);
  Thread ticks;
  Thread writer;
  Thread background;
  Thread sending;
  std::optional<ResultSender> results;
  std::optional<Journal> journal;
  std::optional<Host> host;
  std::optional<double> saves_at_s;  // Once it is draining.
  bool has_run_last_maintenance = false;
};

class Simulation {
 public:
  Simulation(std::uint64_t seed, Faults faults, Tally& tally)
      : random_(seeded(seed)), faults_(faults), is_stepped_(seed % 4 == 0), tally_(tally) {
    settings_.match.battle.seed = seed;
    settings_.match.battle.fog_of_war = true;
    settings_.match.battle.map = seed % 2;
    settings_.match.battle.rules.citadel_share = 0.01;
    settings_.match.seats = 4;
    settings_.match.bots = true;
    settings_.match.duration_s = match_s;
    settings_.limits.idle_s = 10;
    settings_.limits.resume_s = 90;
  }

  void run() {
    start_server();
    connect_clients();
    for (int step = 0; step < 100 * (match_s + 55) && !testing::Test::HasFailure(); ++step) {
      time_s_ = step / 100.0;
      world_.advance(0.01);
      if (server_ && disk_.is_dead()) crash();
      if (server_ && step % 100 == 0) server_->journal->run_maintenance();
      if (server_ && server_->saves_at_s) go_on_stopping();
      if (!server_ && random_.uniform() < 0.02) start_server();
      if (time_s_ >= full_until_s_) disk_.set_capacity(UINT64_MAX);
      if (time_s_ < match_s + 8) inject_fault();
      if (time_s_ < match_s || is_stepped_) give_orders();
    }
    if (!testing::Test::HasFailure()) check();
  }

 private:
  // The pauses are needed because a client whose first connection fails does not retry.
  void connect_clients() {
    for (int player = 0; player < (is_stepped_ ? 0 : 3); ++player) {
      observed_clients_.emplace_back(network_, v1::ROLE_PLAYER, player > 0).client.play();
      world_.advance(0.07);
    }
    Client& director = observed_clients_.emplace_back(network_, v1::ROLE_DIRECTOR, false).client;
    if (is_stepped_) {
      v1::ClientMessage message;
      message.mutable_create_match()->set_kind(v1::MATCH_KIND_STEPPED);
      message.mutable_create_match()->set_duration_s(match_s);
      director.send(message);
    }
    director.direct(1);
    world_.advance(0.2);
    observed_clients_.emplace_back(network_, v1::ROLE_SPECTATOR, true).client.spectate(1);
    world_.advance(0.07);
  }

  void start_server() {
    disk_.revive();
    Server& server = server_.emplace();
    for (Thread* thread : {&server.ticks, &server.writer, &server.background, &server.sending}) {
      thread->world = &world_;
      thread->is_alive = [this, alive = server.is_alive] { return *alive && !disk_.is_dead(); };
    }
    // Steps take time, so that a fault can come in the middle of one.
    if (is_stepped_) server.ticks.delay_s = [] { return 0.01; };
    server.writer.delay_s = [this] {
      return faults_.slow_disk && random_.uniform() < 0.02 ? 1.5 : random_.uniform(1e-4, 0.02);
    };
    server.background.delay_s = [this] { return random_.uniform(1e-4, 0.3); };
    ResultSender& results = server.results.emplace(
        ResultSender::Dependencies{&disk_, server.sending, world_, world_, world_},
        std::bind_front(&Simulation::receive_result, this));
    Journal& journal =
        server.journal.emplace(Journal::Dependencies{disk_, server.writer, server.background,
                                                     world_, world_, world_, &results},
                               Retention{});
    static const std::shared_ptr<const Catalog> catalog = test_catalog();
    server.host.emplace(settings_, catalog,
                        Environment{world_, server.ticks, server.ticks, world_, world_, world_,
                                    &journal, &results});
    network_.listen(*server.host);
  }

  void receive_result(const std::string& result, const std::string& key) {
    if (time_s_ < match_s + 15 && random_.uniform() < 0.5) throw std::runtime_error("it is down");
    if (!received_.empty()) {
      EXPECT_TRUE(has_died_since_receipt_) << "a result was sent twice";
    }
    received_.emplace(key, result);
    has_died_since_receipt_ = false;
  }

  void end_process() {
    *server_->is_alive = false;
    if (!disk_.is_dead()) disk_.kill_process();
    network_.kill_service();
    server_.reset();
  }

  void crash() {
    ++tally_.crashes;
    has_died_since_receipt_ = true;
    end_process();
  }

  std::uint32_t recorded_tick() {
    return scan_recording({disk_.open(recording, Disk::Mode::read), recording}, 0).value().tick;
  }

  void cut_power() {
    ++tally_.power_cuts;
    const std::uint32_t written_tick = recorded_tick();
    has_died_since_receipt_ = true;
    disk_.cut_power(random_);
    end_process();
    disk_.revive();
    if (is_stepped_ || time_s_ < full_until_s_ + 2) return;
    EXPECT_LE(settings_.match.battle.time_s(written_tick - recorded_tick()), 6);
  }

  // Stops as the program does on SIGTERM, but first waits for a full disk to get free space.
  void go_on_stopping() {
    Server& server = *server_;
    if (time_s_ < *server.saves_at_s) return;
    server.host->save_all();
    const HostStatus status = server.host->status();
    if (status.matches + status.matches_ending > 0 || !server.journal->wait_until_idle(0)) return;
    if (!std::exchange(server.has_run_last_maintenance, true))
      return server.journal->run_maintenance();
    if (server.journal->is_incomplete()) return;
    ++tally_.stops;
    end_process();
  }

  void inject_fault() {
    const double roll = random_.uniform();
    if (roll < 0.004) return network_.drop_one();
    if (roll < 0.007) return network_.stall_one(random_.uniform(0.1, 8));
    const bool has_begun = std::ranges::all_of(observed_clients_, &ObservedClient::first_number);
    const bool is_at_risk = is_stepped_ || faults_.can_set_a_match_back();
    if (!server_ || roll >= 0.01 || (is_at_risk && !(has_begun && disk_.is_synced(recording))))
      return;
    if (roll < 0.0076) {
      if (faults_.crashes) crash();
    } else if (roll < 0.0082) {
      if (faults_.crashes) disk_.crash_after(random_.bits() % 5, random_.uniform());
    } else if (roll < 0.0087) {
      if (!has_begun || server_->saves_at_s) return;
      server_->host->drain();
      server_->saves_at_s = time_s_ + random_.uniform(0, 0.5);
    } else if (roll < 0.0094) {
      if (faults_.full_disk) fill_disk();
    } else if (faults_.power_cuts) {
      cut_power();
    }
  }

  // A crash could undo an ending that a full disk failed to store, so the two never coincide.
  void fill_disk() {
    if (faults_.crashes && time_s_ > match_s - 10) return;
    std::uint64_t used = 0;
    for (const auto& [path, bytes] : disk_.files()) used += bytes.size();
    disk_.set_capacity(used + random_.bits() % 2000);
    full_until_s_ = time_s_ + random_.uniform(0.1, 4);
  }

  void give_orders() {
    for (ObservedClient& observed : observed_clients_) {
      if (observed.role == v1::ROLE_SPECTATOR || observed.first_number == 0) continue;
      if (random_.uniform() >= 0.02) continue;
      const double mark = 100 + ++marks_ / 1024.0;
      const std::uint32_t ticks_max = time_s_ < match_s ? 20 : 100;
      step_ticks_[mark] =
          is_stepped_ ? 1 + static_cast<std::uint32_t>(random_.bits() % ticks_max) : 0;
      observed.give_order(mark, step_ticks_[mark], random_);
    }
  }

  void check() {
    const Truth truth(disk_);
    ASSERT_TRUE(truth.has_ended) << world_.log();
    tally_.gaps += truth.gaps;
    for (const double mark : truth.marks) {
      if (mark > 100) {
        ASSERT_EQ(truth.marks.count(mark), 1U) << "an order was applied twice";
      }
    }
    for (std::size_t i = 1; is_stepped_ && truth.gaps == 0 && i < truth.directed.size(); ++i) {
      const Truth::Applied& before = truth.directed[i - 1];
      ASSERT_EQ(truth.directed[i].tick - before.tick, step_ticks_.at(before.mark));
    }
    for (const ObservedClient& observed : observed_clients_) check(observed, truth);

    RecordingReader reader(disk_.open(recording, Disk::Mode::read), recording);
    EXPECT_EQ(verify_recording(reader, test_catalog()).difference, std::nullopt);
    EXPECT_EQ(world_.counts[Counter::recovery_failures], 0U) << world_.log();
    ASSERT_EQ(received_.size(), 1U) << world_.log();
    EXPECT_EQ(received_.begin()->second, find_result(disk_, 1));
    EXPECT_TRUE(disk_.list("unsent").empty());
  }

  void check(const ObservedClient& observed, const Truth& truth) {
    // The client's join was refused, or was in a part of the match that was lost.
    if (observed.joined.match_id() == 0) return;
    if (faults_.can_set_a_match_back() && observed.is_disconnected) return;
    ASSERT_FALSE(observed.client.end()) << *observed.client.end();
    ASSERT_FALSE(observed.is_disconnected);
    ASSERT_GT(observed.first_number, 0U);
    const Team team = observed.joined.team();
    ASSERT_EQ(observed.first_number + observed.events.size(), truth.end_numbers[team]);
    for (std::size_t i = 0; i < observed.events.size(); ++i) {
      const auto recorded = truth.events[team].find(observed.first_number + i);
      if (recorded == truth.events[team].end()) {
        ASSERT_GT(truth.gaps, 0);
      } else if (observed.is_compact) {
        v1::Event exact;
        exact.ParseFromString(recorded->second);
        ASSERT_EQ(beyond_precision(exact, observed.events[i]), "");
      } else {
        ASSERT_EQ(observed.events[i].SerializeAsString(), recorded->second);
      }
    }
    if (observed.is_compact) check_snapshots(observed);
    tally_.resumes += static_cast<long>(observed.client.counts().resumes);
    tally_.fresh_starts += observed.fresh_starts;
    tally_.events += std::ssize(observed.events);
    tally_.orders += std::ssize(observed.carried_out);
    if (faults_.can_set_a_match_back() || truth.gaps > 0) return;
    ASSERT_EQ(observed.fresh_starts, 0);
    ASSERT_EQ(observed.client.counts().lost_events, 0U);
    for (const double mark : observed.carried_out) ASSERT_EQ(truth.marks.count(mark), 1U);
  }

  // Compares the snapshots that a plain client of the same audience also got.
  void check_snapshots(const ObservedClient& compact) {
    for (const ObservedClient& plain : observed_clients_) {
      if (plain.is_compact || plain.joined.team() != compact.joined.team()) continue;
      for (const auto& [moment, snapshot] : compact.snapshots) {
        const auto exact = plain.snapshots.find(moment);
        if (exact == plain.snapshots.end()) continue;
        ASSERT_EQ(beyond_precision(exact->second, snapshot), "");
        ++tally_.compact_snapshots;
      }
    }
  }

  Random random_;
  const Faults faults_;
  const bool is_stepped_;
  Tally& tally_;
  HostSettings settings_ = test_settings();
  double time_s_ = 0;
  double full_until_s_ = -100;
  int marks_ = 0;
  std::map<double, std::uint32_t> step_ticks_;   // By mark.
  std::map<std::string, std::string> received_;  // Results, by idempotency key.
  bool has_died_since_receipt_ = false;

  FakeWorld world_;
  FakeDisk disk_{&world_};
  std::optional<Server> server_;
  FlakyNetwork network_{world_, random_};
  std::deque<ObservedClient> observed_clients_;
};

Tally simulate(Faults faults) {
  Tally tally;
  const long seeds = trials(24);
  for (long seed = 1; seed <= seeds && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Simulation(seed, faults, tally).run();
  }
  EXPECT_GT(tally.stops, seeds / 4);
  EXPECT_GT(tally.resumes, 5 * seeds);
  EXPECT_GT(tally.events, 100 * seeds);
  EXPECT_GT(tally.orders, 20 * seeds);
  EXPECT_GT(tally.compact_snapshots, 20 * seeds);
  std::printf(
      "%ld seeds: %ld crashes, %ld power cuts, %ld stops, %ld gaps, %ld resumes, %ld fresh starts, "
      "%ld events\n",
      seeds, tally.crashes, tally.power_cuts, tally.stops, tally.gaps, tally.resumes,
      tally.fresh_starts, tally.events);
  return tally;
}

TEST(Simulation, EveryClientEndsWithTheJournalsEventsOnceEachAndInOrder) {
  EXPECT_GT(simulate({.crashes = true}).crashes, 10);
}

TEST(Simulation, AClientThatGotAheadOfASlowDiskStartsAfreshAndThenAgreesWithIt) {
  EXPECT_GT(simulate({.crashes = true, .slow_disk = true}).fresh_starts, 0);
}

TEST(Simulation, ADiskThatFillsAndIsFreedSetsNoMatchBack) {
  EXPECT_GT(simulate({.full_disk = true}).gaps, 10);
}

// In this seed the server dies before it has synced the ending, and the power fails just after the
// restart.
TEST(Simulation, ARecoveredEndingIsSyncedBeforeItIsTold) {
  Tally tally;
  Simulation(2270, {.crashes = true, .full_disk = true, .power_cuts = true}, tally).run();
  EXPECT_GT(tally.crashes, 0);
}

TEST(Simulation, APowerCutCostsOnlyTheLastSeconds) {
  EXPECT_GT(simulate({.crashes = true, .full_disk = true, .power_cuts = true}).power_cuts, 10);
}

}  // namespace
}  // namespace broadside::test
