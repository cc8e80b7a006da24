// The real host, journal and client library, with only the clock, the network and the disk made up.
// BROADSIDE_TRIALS sets the number of seeds.

#include <deque>
#include <set>

#include <gtest/gtest.h>

#include "broadside/client.hpp"
#include "server/journal/journal.hpp"
#include "server/journal/reader.hpp"
#include "tests/server/host/harbor.hpp"
#include "tests/simulation/flaky_network.hpp"
#include "tests/support/fake_disk.hpp"

namespace broadside::test {
namespace {

constexpr double match_s = 25;

// A process's thread. Its tasks run in order of being due, after a delay, and die with the process.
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

// One client, and all that it was handed.
struct Witness {
  Witness(Network& network, v1::Role as)
      : role(as),
        client(network, {}, "Ada", [this](const v1::ServerMessage& message) { hear(message); },
               {.on_notice = [this](const ClientNotice& notice) {
                 if (notice.kind == ClientNotice::Kind::match_gone) is_cast_off = true;
               }}) {}

  void hear(const v1::ServerMessage& message) {
    if (message.has_joined()) {
      joined = message.joined();
      if (joined.resumption() == v1::RESUMPTION_CONTINUED) return;
      fresh_starts += first_number != 0 ? 1 : 0;
      first_number = 0;
      events.clear();
    }
    if (message.has_recap()) recap_leads_to = message.recap().next_event_number();
    if (message.has_snapshot() && first_number == 0) first_number = recap_leads_to;
    for (const v1::Event& event : message.event_batch().events()) {
      events.push_back(event.SerializeAsString());
    }
    if (message.has_order_result() && message.order_result().refusal() == v1::REFUSAL_UNSPECIFIED) {
      carried_out.insert(marks[message.order_result().order_id()]);
    }
  }

  // The mark is a number that shows in the battle's commands, and in no other order.
  void give_order(double mark, Random& random) {
    v1::Order order;
    if (role == v1::ROLE_DIRECTOR) {
      v1::HealShip& heal = *order.mutable_direct()->add_directives()->mutable_heal_ship();
      heal.set_ship_id(1);
      heal.set_amount(mark);
    } else {
      v1::Vec3& aim_m = *order.mutable_fire()->mutable_aim_point_m();
      aim_m.set_x(joined.team() == 1 ? 1000 : -1000);
      aim_m.set_y(mark);
      aim_m.set_z(15 * client.match_time_s().value_or(0) + random.uniform(-200, 200));
    }
    marks[client.give(order)] = mark;
  }

  const v1::Role role;
  v1::Joined joined;
  std::uint64_t recap_leads_to = 0;
  std::uint64_t first_number = 0;
  std::vector<std::string> events;  // Since its last fresh start.
  int fresh_starts = 0;
  bool is_cast_off = false;
  std::map<std::uint32_t, double> marks;  // By order id.
  std::set<double> carried_out;
  Client client;
};

// What a finished recording says.
struct Truth {
  std::array<std::vector<std::string>, team_count + 1> events;  // By audience.
  std::multiset<double> marks;

  explicit Truth(Disk& disk) {
    const std::string path = "replays/" + disk.list("replays").at(0).name;
    RecordingReader reader(disk.open(path, Disk::Mode::read), path);
    while (const std::optional<RecordingEntry> entry = reader.next()) {
      std::visit([&](const auto& one) { add(one); }, *entry);
    }
    EXPECT_TRUE(reader.room().ending.has_value());
  }

  void add(const RecordedTick& tick) {
    for (const Command& command : tick.commands) {
      if (const auto* salvo = std::get_if<FireSalvo>(&command)) marks.insert(salvo->aim_point_m.y);
      if (const auto* heal = std::get_if<HealShip>(&command)) marks.insert(heal->amount);
    }
  }

  void add(const RecordedFlush& flush) {
    for (const Notice& notice : flush.news) {
      for (Team team = 0; team <= team_count; ++team) {
        if (team == no_team ? !notice.is_redacted : notice.known_to.has(team))
          events[team].push_back(*notice.bytes);
      }
    }
  }
};

struct Tally {
  long crashes = 0;
  long resumes = 0;
  long fresh_starts = 0;
  long events = 0;
  long orders = 0;
};

struct Server {
  std::shared_ptr<bool> is_alive = std::make_shared<bool>(true);
  Thread ticks;
  Thread writer;
  Thread chores;
  std::optional<Journal> journal;
  std::optional<Host> host;
};

class Simulation {
 public:
  Simulation(std::uint64_t seed, bool has_slow_disk, Tally& tally)
      : random_(seeded(seed)), has_slow_disk_(has_slow_disk), tally_(tally) {
    settings_.match.battle.seed = seed;
    settings_.match.battle.fog_of_war = true;
    settings_.match.battle.map = seed % 2;
    settings_.match.battle.rules.citadel_share = 0.01;
    settings_.match.seats = 4;
    settings_.match.bots = true;
    settings_.match.duration_s = match_s;
    settings_.limits.idle_s = 10;
    settings_.limits.resume_s = 60;
  }

  void run() {
    start_server();
    for (const v1::Role role : {v1::ROLE_PLAYER, v1::ROLE_PLAYER, v1::ROLE_PLAYER,
                                v1::ROLE_SPECTATOR, v1::ROLE_DIRECTOR}) {
      Client& client = witnesses_.emplace_back(network_, role).client;
      role == v1::ROLE_PLAYER      ? client.play()
      : role == v1::ROLE_SPECTATOR ? client.spectate(1)
                                   : client.direct(1);
      world_.advance(0.07);  // A client whose very first connection fails does not try again.
    }
    for (double time_s = 0; time_s < match_s + 30; time_s += 0.01) {
      world_.advance(0.01);
      if (server_ && disk_.is_dead()) crash();
      if (!server_ && random_.uniform() < 0.02) start_server();
      if (time_s < match_s + 8) make_trouble();
      if (time_s < match_s) give_orders();
    }
    check();
  }

 private:
  void start_server() {
    disk_.revive();
    Server& server = server_.emplace();
    for (Thread* thread : {&server.ticks, &server.writer, &server.chores}) {
      thread->world = &world_;
      thread->is_alive = [this, alive = server.is_alive] { return *alive && !disk_.is_dead(); };
    }
    server.writer.delay_s = [this] {
      return has_slow_disk_ && random_.uniform() < 0.02 ? 1.5 : random_.uniform(1e-4, 0.02);
    };
    server.chores.delay_s = [this] { return random_.uniform(1e-4, 0.3); };
    server.journal.emplace(
        Journal::Surroundings{disk_, server.writer, server.chores, world_, world_, world_},
        Retention{});
    static const std::shared_ptr<const Catalog> catalog = harbor_catalog();
    server.host.emplace(
        settings_, catalog,
        Environment{world_, server.ticks, server.ticks, world_, world_, world_, &*server.journal});
    network_.listen(*server.host);
  }

  void crash() {
    ++tally_.crashes;
    *server_->is_alive = false;
    if (!disk_.is_dead()) disk_.crash([](std::size_t appended) { return appended; });
    network_.kill_service();
    server_.reset();
  }

  void make_trouble() {
    const double roll = random_.uniform();
    const bool has_begun = std::ranges::all_of(witnesses_, &Witness::first_number);
    if (roll < 0.004) {
      network_.drop_one();
    } else if (roll < 0.007) {
      network_.stall_one(random_.uniform(0.1, 8));
    } else if (roll < 0.0076 && server_ && (has_begun || !has_slow_disk_)) {
      crash();
    } else if (roll < 0.0082 && server_ && (has_begun || !has_slow_disk_)) {
      disk_.crash_after(random_.bits() % 5, random_.uniform());
    }
  }

  void give_orders() {
    for (Witness& witness : witnesses_) {
      if (witness.role == v1::ROLE_SPECTATOR || witness.first_number == 0) continue;
      if (random_.uniform() < 0.02) witness.give_order(100 + ++marks_ / 1024.0, random_);
    }
  }

  void check() {
    if (has_slow_disk_ && disk_.list("replays").empty()) {
      // The server died before the disk had taken anything of the match.
      ASSERT_TRUE(std::ranges::all_of(witnesses_, &Witness::is_cast_off));
      return;
    }
    const Truth truth(disk_);
    for (const double mark : truth.marks) {
      if (mark > 100) {
        ASSERT_EQ(truth.marks.count(mark), 1U) << "an order was applied twice";
      }
    }
    for (const Witness& witness : witnesses_) {
      // Its join was refused: the match that it named died before it had been written down.
      if (witness.joined.match_id() == 0 || (has_slow_disk_ && witness.is_cast_off)) continue;
      ASSERT_FALSE(witness.client.end()) << *witness.client.end();
      ASSERT_FALSE(witness.is_cast_off);
      ASSERT_GT(witness.first_number, 0U);
      const std::vector<std::string>& told = truth.events[witness.joined.team()];
      ASSERT_LE(witness.first_number - 1, told.size());
      ASSERT_TRUE(std::equal(witness.events.begin(), witness.events.end(),
                             told.begin() + static_cast<long>(witness.first_number) - 1,
                             told.end()))
          << witness.events.size() << " from " << witness.first_number << " of " << told.size();
      tally_.resumes += static_cast<long>(witness.client.counts().resumes);
      tally_.fresh_starts += witness.fresh_starts;
      tally_.events += std::ssize(witness.events);
      tally_.orders += std::ssize(witness.carried_out);
      if (has_slow_disk_) continue;
      ASSERT_EQ(witness.fresh_starts, 0);
      ASSERT_EQ(witness.client.counts().lost_events, 0U);
      for (const double mark : witness.carried_out) ASSERT_EQ(truth.marks.count(mark), 1U);
    }
    ASSERT_EQ(world_.counts[Counter::recovery_failures], 0U) << world_.log();
  }

  Random random_;
  const bool has_slow_disk_;
  Tally& tally_;
  HostSettings settings_ = harbor_settings();
  int marks_ = 0;

  FakeWorld world_;
  FakeDisk disk_{&world_};
  std::optional<Server> server_;
  FlakyNetwork network_{world_, random_};
  std::deque<Witness> witnesses_;
};

Tally simulate(bool has_slow_disk) {
  Tally tally;
  const long seeds = trials(40);
  for (long seed = 1; seed <= seeds && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Simulation(seed, has_slow_disk, tally).run();
  }
  EXPECT_GT(tally.crashes, seeds);
  EXPECT_GT(tally.resumes, 10 * seeds);
  EXPECT_GT(tally.events, 200 * seeds);
  EXPECT_GT(tally.orders, 20 * seeds);
  std::printf("%ld seeds: %ld crashes, %ld resumes, %ld fresh starts, %ld events\n", seeds,
              tally.crashes, tally.resumes, tally.fresh_starts, tally.events);
  return tally;
}

TEST(Simulation, EveryClientEndsWithTheJournalsEventsOnceEachAndInOrder) { simulate(false); }

TEST(Simulation, AClientThatGotAheadOfASlowDiskStartsAfreshAndThenAgreesWithIt) {
  EXPECT_GT(simulate(true).fresh_starts, 0);
}

}  // namespace
}  // namespace broadside::test
