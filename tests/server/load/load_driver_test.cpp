#include <gmock/gmock.h>

#include "ballistics/math.hpp"
#include "server/content/library.hpp"
#include "server/load/driver.hpp"
#include "server/ops/config.hpp"
#include "tests/server/host/fakes.hpp"
#include "tests/server/wire/test_catalog.hpp"

namespace broadside {
namespace {

// Connects real clients to a real host with no sockets, and 20 ms of latency each way.
class SimulatedNetwork final : public Network {
 public:
  SimulatedNetwork(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog)
      : host_(settings, catalog, world_.environment()) {}

  double now_s() const override { return to_seconds(world_.now().time_since_epoch()); }

  std::unique_ptr<Stream> connect(const Address& /*address*/, Stream::Reader& reader) override {
    return std::make_unique<Uplink>(
        *this, host_.connect(std::make_shared<Downlink>(*this, reader), {"a test", true}));
  }

  std::unique_ptr<Timer> call_at(double time_s, std::function<void()> call) override {
    auto timer = std::make_unique<FakeTimer>();
    timer->call = std::make_shared<std::function<void()>>(std::move(call));
    world_.run_at(world_.now() + std::chrono::ceil<std::chrono::microseconds>(
                                     std::chrono::duration<double>(time_s - now_s())),
                  [wanted = std::weak_ptr(timer->call)] {
                    if (const auto due = wanted.lock()) (*due)();
                  });
    return timer;
  }

  double random_share() override { return 0.5; }

  LoadReport run(LoadDriver& driver, int seconds) {
    for (int second = 0; second < seconds && driver.update(); ++second) world_.advance(1);
    return driver.report();
  }

 private:
  void later(std::function<void()> task) {
    world_.run_at(world_.now() + std::chrono::milliseconds(20), std::move(task));
  }

  struct FakeTimer final : Timer {
    std::shared_ptr<std::function<void()>> call;
  };

  struct Downlink final : Link {
    Downlink(SimulatedNetwork& over, Stream::Reader& to) : network(over), reader(to) {}
    void send(std::string_view frames, std::string_view snapshot) override {
      network.later(
          [this, bytes = std::string(frames).append(snapshot)] { reader.on_bytes(bytes); });
    }
    void close(std::string_view last_frame) override { send(last_frame, {}); }

    SimulatedNetwork& network;
    Stream::Reader& reader;
  };

  struct Uplink final : Stream {
    Uplink(SimulatedNetwork& over, std::shared_ptr<Receiver> to)
        : network(over), receiver(std::move(to)) {}
    void write(std::string_view bytes) override {
      frames.feed(bytes);
      const std::string message(frames.next(bytes.size()).message);
      network.later([to = receiver, message] { to->receive(message); });
    }

    SimulatedNetwork& network;
    std::shared_ptr<Receiver> receiver;
    FrameReader frames;
  };

  test::FakeWorld world_;
  Host host_;
};

// What the spectator receives.
struct SpectatorLog {
  std::vector<v1::Event> events;
  v1::Snapshot snapshot;

  Client::Handler handler() {
    return [this](const v1::ServerMessage& message) {
      if (message.has_snapshot()) snapshot = message.snapshot();
      for (const v1::Event& event : message.event_batch().events()) events.push_back(event);
    };
  }

  std::vector<double> times_s(v1::Event::KindCase kind) const {
    std::vector<double> found;
    for (const v1::Event& event : events) {
      if (event.kind_case() == kind) found.push_back(event.time_s());
    }
    return found;
  }
};

// Barges on an open sea, whose teams start bow to bow and this far apart.
SimulatedNetwork barges_apart(double distance_m, std::uint32_t seats, double reload_s,
                              double time_scale = 2.75) {
  Catalog catalog = *test::barge_catalog(reload_s);
  catalog.maps = {
      {.size_x_m = 60000,
       .size_z_m = 60000,
       .spawns = {{1, {.position_m = {0, 0, -distance_m / 2}}},
                  {2, {.position_m = {0, 0, distance_m / 2}, .yaw_rad = radians(180)}}}}};
  return {{.match = {.battle = {.time_scale = time_scale, .map = 0}, .seats = seats}},
          std::make_shared<const Catalog>(std::move(catalog))};
}

TEST(AiBots, LeadAMovingTargetAtLongRange) {
  // The shells fly for half a minute, in which a barge moves twice its length.
  SimulatedNetwork network = barges_apart(20000, 2, 100, 1);
  SpectatorLog watch;
  LoadDriver driver(network, {}, {.clients = 2}, watch.handler());
  const LoadReport report = network.run(driver, 98);
  EXPECT_EQ(report.shells_fired, 4U);
  EXPECT_GE(watch.times_s(v1::Event::kDamageDealt).size(), 2U);
}

TEST(AiBots, HoldFireAndCloseUntilInRangeWithTheirBeltsAngled) {
  SimulatedNetwork network = barges_apart(28000, 2, 1000);
  SpectatorLog watch;
  LoadDriver driver(network, {}, {.clients = 2}, watch.handler());
  EXPECT_EQ(network.run(driver, 150).shells_fired, 0U);
  const LoadReport report = network.run(driver, 300);
  EXPECT_EQ(report.shells_fired, 2U);
  EXPECT_EQ(report.refused_orders, 0U);

  const v1::ShipState& own = watch.snapshot.ships(0);
  const v1::ShipState& enemy = watch.snapshot.ships(1);
  const double bearing_deg = degrees(std::atan2(enemy.x_m() - own.x_m(), enemy.z_m() - own.z_m()));
  EXPECT_LT(std::abs(std::remainder(bearing_deg - own.yaw_deg(), 360)), 35);
}

TEST(LoadDriver, BotsFightBattleAfterBattleAndLoseNothing) {
  SimulatedNetwork network = barges_apart(5000, 4, 4);
  SpectatorLog watch;
  LoadDriver driver(network, {}, {.clients = 8}, watch.handler());
  const LoadReport report = network.run(driver, 90);
  EXPECT_EQ(report.joined, 8U);
  EXPECT_GE(report.matches, 4U);
  EXPECT_GE(watch.times_s(v1::Event::kMatchEnded).size(), 2U);
  EXPECT_EQ(report.lost_events, 0U);
  EXPECT_EQ(report.closed, 0U);
  // Allows for a round trip, plus a wait of up to one flush and one tick.
  EXPECT_GE(report.acks.percentile_ms(0.5), 40);
  EXPECT_LE(report.acks.percentile_ms(0.99), 40 + 100 + 34);
}

TEST(LoadDriver, TheDefaultBattleHasHitsWithinFifteenSecondsAndSteadilyAfter) {
  const auto catalog = load_catalog({});
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    SimulatedNetwork network(host_settings({.seed = seed}, *catalog), catalog);
    SpectatorLog watch;
    LoadDriver driver(network, {}, {.clients = 24}, watch.handler());
    const LoadReport report = network.run(driver, 45);
    const std::vector<double> hits_s = watch.times_s(v1::Event::kPlateHit);
    EXPECT_EQ(report.plate_hits, hits_s.size());
    EXPECT_LT(hits_s.at(0), 15) << "seed " << seed;
    for (std::size_t next = 1; next < hits_s.size(); ++next) {
      EXPECT_LT(hits_s[next] - hits_s[next - 1], 8) << "seed " << seed;
    }
    EXPECT_LT(report.bytes_per_client_s, 4000);
  }
}

TEST(Latencies, PercentilesAreByRank) {
  Latencies latencies;
  EXPECT_EQ(latencies.percentile_ms(0.5), 0);
  for (int duration_ms = 200; duration_ms > 0; --duration_ms) latencies.add(duration_ms / 1000.0);
  EXPECT_EQ(latencies.percentile_ms(0.5), 100);
  EXPECT_EQ(latencies.percentile_ms(0.99), 198);
}

}  // namespace
}  // namespace broadside
