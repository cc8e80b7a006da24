// The `battle_plan` scene in a real Battle: launches, ships, plates, bursts, damage and events too.

#include "server/battle/battle.hpp"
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

std::vector<Command> commands_for(const Battle& battle, const Scene& scene) {
  const std::uint32_t tick = battle.state().tick;
  std::vector<Command> commands;
  for (const ArmorCollider& collider : scene.colliders(tick)) {
    if (tick == 0) {
      const auto ship_class = &collider.ship_class() - scene.catalog().ship_classes.data();
      commands.emplace_back(SpawnShip{.ship_class = static_cast<std::uint32_t>(ship_class),
                                      .pose = collider.before(),
                                      .drift = Drift{}});
    }
    commands.emplace_back(PoseShip{.ship_id = collider.ship_id(), .pose = collider.after()});
  }
  const double filled = std::min(1.0, (tick + 1) / scene.flight_ticks());
  const auto wanted = static_cast<std::size_t>(filled * shells_in_flight);
  for (const FlightState& shell : scene.launches(tick, wanted - battle.state().shells.size())) {
    commands.emplace_back(
        LaunchShell{scene.shell_type(), no_ship, shell.position_m, shell.velocity_mps});
  }
  return commands;
}

void measure(const Options& options, Report& report) {
  const auto catalog = unsinkable(*options.catalog());
  const Scene scene(catalog, options.rules(), battle_plan.flight_s, battle_plan.drop_m);
  std::vector<double> times_ms;
  double plate_hits = 0;
  double events = 0;
  for (int round = 0; round < rounds; ++round) {
    Battle battle(scene.settings(), catalog);
    while (battle.state().tick < battle_plan.warm_up_ticks)
      battle.step(commands_for(battle, scene));
    double ns = 0;
    for (std::uint32_t tick = 0; tick < battle_plan.timed_ticks; ++tick) {
      const std::vector<Command> commands = commands_for(battle, scene);
      const double start_ns = thread_cpu_ns();
      const TickReport& emitted = battle.step(commands);
      ns += thread_cpu_ns() - start_ns;
      for (const Event& event : emitted.events) {
        ++events;
        if (std::holds_alternative<PlateHit>(event.what)) ++plate_hits;
      }
    }
    times_ms.push_back(ns / 1e6 / battle_plan.timed_ticks);
  }
  report.add("tick_ms", median(times_ms));
  report.add("shell_tick_ns", median(times_ms) * 1e6 / shells_in_flight);
  report.add("plate_hits_per_tick", plate_hits / rounds / battle_plan.timed_ticks);
  report.add("events_per_tick", events / rounds / battle_plan.timed_ticks);
}

}  // namespace
}  // namespace broadside::bench

int main(int argc, char** argv) {
  return broadside::bench::run("whole", "a whole tick with 100,000 shells", {argv, argv + argc},
                               broadside::bench::measure);
}
