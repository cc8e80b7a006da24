// The `battle` scene in a real Match: launches, ships, plates, bursts, damage and events too.

#include "server/battle/battle.hpp"
#include "server/content/library.hpp"
#include "tests/benchmarks/bench.hpp"
#include "tests/benchmarks/tick/trial.hpp"

namespace broadside::bench {
namespace {

constexpr double shells_in_flight = 100'000;

// Such a barrage would sink any ship in a tick.
std::shared_ptr<const Catalog> unsinkable(Catalog catalog) {
  for (ShipClass& ship : catalog.ship_classes) ship.hit_points.reset();
  return std::make_shared<const Catalog>(std::move(catalog));
}

std::vector<Command> commands_for(const Match& match, const Scene& scene) {
  const std::uint32_t tick = match.state().tick;
  std::vector<Command> commands;
  for (const Body& body : scene.bodies(tick)) {
    if (tick == 0) {
      const auto ship_class = &body.ship_class() - scene.catalog().ship_classes.data();
      commands.emplace_back(SpawnShip{.ship_class = static_cast<std::uint32_t>(ship_class),
                                      .pose = body.before(),
                                      .drift = Drift{}});
    }
    commands.emplace_back(PoseShip{.ship_id = body.ship_id(), .pose = body.after()});
  }
  const double filled = std::min(1.0, (tick + 1) / scene.flight_ticks());
  const auto wanted = static_cast<std::size_t>(filled * shells_in_flight);
  for (const FlightState& shell : scene.launches(tick, wanted - match.state().shells.size())) {
    commands.emplace_back(
        LaunchShell{scene.shell_type(), no_ship, shell.position_m, shell.velocity_mps});
  }
  return commands;
}

void measure(Report& report) {
  const auto catalog = unsinkable(*load_catalog({}));
  const Scene scene(catalog, battle.flight_s, battle.drop_m);
  std::vector<double> times_ms;
  double plate_hits = 0;
  double events = 0;
  for (int round = 0; round < rounds; ++round) {
    Match match(scene.settings(), catalog);
    while (match.state().tick < battle.warm_up_ticks) match.step(commands_for(match, scene));
    double ns = 0;
    for (std::uint32_t tick = 0; tick < battle.timed_ticks; ++tick) {
      const std::vector<Command> commands = commands_for(match, scene);
      const double start_ns = thread_cpu_ns();
      const TickReport& told = match.step(commands);
      ns += thread_cpu_ns() - start_ns;
      for (const Event& event : told.events) {
        ++events;
        if (std::holds_alternative<PlateHit>(event.what)) ++plate_hits;
      }
    }
    times_ms.push_back(ns / 1e6 / battle.timed_ticks);
  }
  report.add("tick_ms", median(times_ms));
  report.add("shell_tick_ns", median(times_ms) * 1e6 / shells_in_flight);
  report.add("plate_hits_per_tick", plate_hits / rounds / battle.timed_ticks);
  report.add("events_per_tick", events / rounds / battle.timed_ticks);
}

}  // namespace
}  // namespace broadside::bench

int main(int argc, char** argv) {
  return broadside::bench::run("whole", "a whole tick with 100,000 shells", {argv, argv + argc},
                               broadside::bench::measure);
}
