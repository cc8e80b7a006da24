// Measures the cost of a tick with 24 and with 240 ships, which fire only their secondary guns.

#include "ballistics/random.hpp"
#include "server/battle/battle.hpp"
#include "tests/benchmarks/bench.hpp"

namespace broadside::bench {
namespace {

constexpr std::uint32_t ticks = 9000;
constexpr std::uint32_t ticks_between_orders = 600;

// The archipelago, `copies` times in a row with no border between.
std::shared_ptr<const Catalog> with_one_map(Catalog catalog, int copies) {
  const Map one = *std::ranges::find(catalog.maps, "archipelago", &Map::name);
  Map all{.size_x_m = one.size_x_m * copies, .size_z_m = one.size_z_m};
  for (int copy = 0; copy < copies; ++copy) {
    const Vec3 shift_m{one.size_x_m * (copy - (copies - 1) / 2.0), 0, 0};
    for (Spawn spawn : one.spawns) {
      spawn.pose.position_m = spawn.pose.position_m + shift_m;
      all.spawns.push_back(spawn);
    }
    for (const Island& island : one.islands) {
      std::vector<Triangle> triangles(island.triangles().begin(), island.triangles().end());
      for (Triangle& triangle : triangles) {
        for (Vec3& corner_m : triangle.corners_m) corner_m = corner_m + shift_m;
      }
      all.islands.emplace_back(std::move(triangles));
    }
  }
  catalog.maps = {all};
  return std::make_shared<const Catalog>(std::move(catalog));
}

// Both fleets start at their spawns and steer at random, with their guns on the middle.
double tick_us(const std::shared_ptr<const Catalog>& catalog, const Rules& rules, ShipId ships,
               std::uint64_t seed = 1) {
  Battle battle({.rules = rules, .map = 0, .fog_of_war = true}, catalog);
  std::vector<Command> commands;
  for (ShipId id = 1; id <= ships; ++id) {
    const auto ship_class = static_cast<std::uint32_t>((id - 1) / 2 % catalog->ship_classes.size());
    commands.emplace_back(SpawnShip{
        .ship_class = ship_class, .team = 1 + id % 2, .throttle = 1, .at_team_spawn = true});
    commands.emplace_back(AimBattery{id});
  }
  battle.step(commands);

  Random random(seed, Purpose::bot, {});
  const double start_ns = thread_cpu_ns();
  for (std::uint32_t tick = 0; tick < ticks; ++tick) {
    commands.clear();
    for (ShipId id = 1; id <= ships && tick % ticks_between_orders == 0; ++id) {
      commands.emplace_back(Steer{id, 1, random.uniform(-0.5, 0.5)});
    }
    battle.step(commands);
  }
  return (thread_cpu_ns() - start_ns) / 1000 / ticks;
}

void measure(const Options& options, Report& report) {
  const auto catalog = options.catalog();
  const Rules rules = options.rules();
  // The number of ships that run aground varies widely between small battles, so ten are averaged.
  const auto one_map = with_one_map(*catalog, 1);
  double few_us = 0;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) few_us += tick_us(one_map, rules, 24, seed) / 10;
  report.add("24_us", few_us);
  report.add("240_spread_us", tick_us(with_one_map(*catalog, 10), rules, 240));
  report.add("240_crowded_us", tick_us(one_map, rules, 240));
}

}  // namespace
}  // namespace broadside::bench

int main(int argc, char** argv) {
  return broadside::bench::run("ships", "a tick with only secondary fire", {argv, argv + argc},
                               broadside::bench::measure);
}
