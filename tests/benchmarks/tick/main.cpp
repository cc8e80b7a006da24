// Hit finding for 100,000 shells and 24 ships, beside two baselines. See docs/performance.md.

#include <array>
#include <string>

#include <fmt/core.h>

#include "server/content/library.hpp"
#include "tests/benchmarks/cpu_time.hpp"
#include "tests/benchmarks/tick/scene.hpp"

namespace broadside::bench {
namespace {

constexpr std::size_t shells_in_flight = 100'000;

struct Plan {
  const char* name;
  double flight_s;
  double drop_m;
  std::uint32_t warm_up_ticks;
  std::uint32_t timed_ticks;
};

constexpr std::array<Plan, 2> plans{{{"battle", 4, 0, 150, 120}, {"melee", 0.02, 10, 5, 20}}};

// How many shells to launch in each tick: the sky fills evenly, and is then kept full. All
// contenders get these same shells.
std::vector<std::size_t> schedule_launches(const Scene& scene, const Plan& plan) {
  const std::unique_ptr<Contender> rehearsal = make_broadside(scene);
  std::vector<std::size_t> schedule;
  for (std::uint32_t tick = 0; tick < plan.warm_up_ticks + plan.timed_ticks; ++tick) {
    const double filled = std::min(1.0, (tick + 1) / scene.flight_ticks());
    schedule.push_back(static_cast<std::size_t>(filled * shells_in_flight) - rehearsal->shells());
    rehearsal->launch(tick, scene.launches(tick, schedule.back()));
    rehearsal->step(tick, scene.bodies(tick));
  }
  return schedule;
}

struct Result {
  double ns = 0;
  double shell_ticks = 0;
  double segments_tested = 0;
  std::size_t hits = 0;

  double ns_each() const { return ns / shell_ticks; }
};

Result measure(Contender& contender, const Scene& scene, const Plan& plan,
               std::span<const std::size_t> schedule) {
  Result result;
  for (std::uint32_t tick = 0; tick < schedule.size(); ++tick) {
    if (tick == plan.warm_up_ticks) result = {};
    contender.launch(tick, scene.launches(tick, schedule[tick]));
    const std::vector<Body> bodies = scene.bodies(tick);
    result.shell_ticks += static_cast<double>(contender.shells());
    const std::uint64_t tested_before = contender.segments_tested();
    const double start_ns = thread_cpu_ns();
    result.hits += contender.step(tick, bodies);
    result.ns += thread_cpu_ns() - start_ns;
    result.segments_tested += static_cast<double>(contender.segments_tested() - tested_before);
  }
  return result;
}

// Prints the scene's table, and returns its part of the JSON.
std::string compare(const std::shared_ptr<const Catalog>& catalog, const Plan& plan) {
  const Scene scene(catalog, plan.flight_s, plan.drop_m);
  const std::vector<std::size_t> schedule = schedule_launches(scene, plan);
  const Result ours = measure(*make_broadside(scene), scene, plan, schedule);
  const Result embree = measure(*make_embree(scene), scene, plan, schedule);
  const Result bullet = measure(*make_bullet(scene), scene, plan, schedule);

  fmt::print("{}: {} ticks of {:.0f} shells; {:.1f}% of segments reach a ship's BVH\n", plan.name,
             plan.timed_ticks, ours.shell_ticks / plan.timed_ticks,
             100 * ours.segments_tested / ours.shell_ticks);
  fmt::print("  {:<16}{:>16}{:>10}{:>10}\n", "", "ns a shell-tick", "hits", "ratio");
  for (const auto& [name, result] :
       {std::pair{"Broadside", ours}, {"obvious Embree", embree}, {"Bullet", bullet}}) {
    fmt::print("  {:<16}{:>16.1f}{:>10}{:>9.1f}x\n", name, result.ns_each(), result.hits,
               result.ns_each() / ours.ns_each());
  }
  return fmt::format(
      R"("{}": {{"broadside_ns": {:.2f}, "embree_ns": {:.2f}, "bullet_ns": {:.2f}}})", plan.name,
      ours.ns_each(), embree.ns_each(), bullet.ns_each());
}

}  // namespace
}  // namespace broadside::bench

int main(int argc, char** argv) try {
  using namespace broadside;
  const auto catalog = load_catalog({});
  const std::string battle = bench::compare(catalog, bench::plans[0]);
  const std::string melee = bench::compare(catalog, bench::plans[1]);
  if (argc > 1 && std::string_view(argv[1]) == "--json") fmt::print("{{{}, {}}}\n", battle, melee);
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_tick: %s\n", error.what());
  return 2;
}
