// What ships cost a tick with no shell in the air, for 24 and for 240. See docs/performance.md.

#include <fmt/core.h>

#include "ballistics/random.hpp"
#include "server/battle/match.hpp"
#include "server/content/library.hpp"
#include "tests/benchmarks/cpu_time.hpp"

namespace broadside::bench {
namespace {

constexpr std::uint32_t ticks = 9000;
constexpr std::uint32_t ticks_between_orders = 600;

// Both fleets start at the archipelago's spawns and steer at random, with their guns on the middle.
double tick_us(const std::shared_ptr<const Catalog>& catalog, ShipId ships) {
  const auto map = std::ranges::find(catalog->maps, "archipelago", &Map::name);
  Match match({.map = map - catalog->maps.begin(), .fog_of_war = true}, catalog);
  std::vector<Command> commands;
  for (ShipId id = 1; id <= ships; ++id) {
    const auto ship_class = static_cast<std::uint32_t>((id - 1) / 2 % catalog->ship_classes.size());
    commands.emplace_back(SpawnShip{
        .ship_class = ship_class, .team = 1 + id % 2, .throttle = 1, .at_team_spawn = true});
    commands.emplace_back(AimBattery{id});
  }
  match.step(commands);

  Random random(1, Purpose::captain, {});
  const double start_ns = thread_cpu_ns();
  for (std::uint32_t tick = 0; tick < ticks; ++tick) {
    commands.clear();
    for (ShipId id = 1; id <= ships && tick % ticks_between_orders == 0; ++id) {
      commands.emplace_back(Steer{id, 1, random.uniform(-0.5, 0.5)});
    }
    match.step(commands);
  }
  return (thread_cpu_ns() - start_ns) / 1000 / ticks;
}

}  // namespace
}  // namespace broadside::bench

int main(int argc, char** argv) try {
  using namespace broadside;
  const auto catalog = load_catalog({});
  const double few_us = bench::tick_us(catalog, 24);
  const double many_us = bench::tick_us(catalog, 240);
  fmt::print("ships: a tick takes {:.1f} µs for 24, and {:.1f} µs for 240: {:.1f}x\n", few_us,
             many_us, many_us / few_us);
  if (argc > 1 && std::string_view(argv[1]) == "--json") {
    fmt::print("{{\"ships\": {{\"tick_24_us\": {:.2f}, \"tick_240_us\": {:.2f}}}}}\n", few_us,
               many_us);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_ships: %s\n", error.what());
  return 2;
}
