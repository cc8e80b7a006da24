#include "tests/benchmarks/tick/trial.hpp"

#include "tests/benchmarks/bench.hpp"

namespace broadside::bench {

Trial::Trial(std::shared_ptr<const Catalog> catalog, const Rules& rules, const Plan& plan,
             std::size_t shells)
    : plan_(plan), scene_(std::move(catalog), rules, plan.flight_s, plan.drop_m) {
  const std::unique_ptr<Implementation> rehearsal = make_broadside(scene_);
  for (std::uint32_t tick = 0; tick < plan.warm_up_ticks + plan.timed_ticks; ++tick) {
    const double filled = std::min(1.0, (tick + 1) / scene_.flight_ticks());
    const auto wanted = static_cast<std::size_t>(filled * static_cast<double>(shells));
    launches_.push_back(wanted - rehearsal->shells());
    rehearsal->launch(tick, scene_.launches(tick, launches_.back()));
    rehearsal->step(tick, scene_.colliders(tick));
  }
}

Trial::Result Trial::run(std::unique_ptr<Implementation> (*make)(const Scene&)) const {
  const std::unique_ptr<Implementation> implementation = make(scene_);
  double ns = 0;
  double shell_ticks = 0;
  double tested = 0;
  std::size_t hits = 0;
  for (std::uint32_t tick = 0; tick < launches_.size(); ++tick) {
    implementation->launch(tick, scene_.launches(tick, launches_[tick]));
    const std::vector<ArmorCollider> colliders = scene_.colliders(tick);
    const std::size_t shells = implementation->shells();
    const std::uint64_t tested_before = implementation->segments_tested();
    const double start_ns = thread_cpu_ns();
    const std::size_t new_hits = implementation->step(tick, colliders);
    if (tick < plan_.warm_up_ticks) continue;
    ns += thread_cpu_ns() - start_ns;
    hits += new_hits;
    shell_ticks += static_cast<double>(shells);
    tested += static_cast<double>(implementation->segments_tested() - tested_before);
  }
  return {ns / shell_ticks, tested / shell_ticks, hits};
}

}  // namespace broadside::bench
