// Compares hit finding with a tuned peer on Embree, and with baselines on Embree and on Bullet.

#include <array>

#include "tests/benchmarks/bench.hpp"
#include "tests/benchmarks/tick/trial.hpp"

namespace broadside::bench {
namespace {

struct NamedImplementation {
  const char* name;
  std::unique_ptr<Implementation> (*make)(const Scene&);
  std::vector<double> times_ns{};
  Trial::Result last{};
};

void compare(const Options& options, const Plan& plan, Report& report) {
  const Trial trial(options.catalog(), options.rules(), plan);
  std::array<NamedImplementation, 4> entrants{{{"broadside", make_broadside},
                                               {"tuned", make_tuned},
                                               {"embree", make_embree},
                                               {"bullet", make_bullet}}};
  for (int round = 0; round < rounds; ++round) {
    for (NamedImplementation& entrant : entrants) {
      entrant.last = trial.run(entrant.make);
      entrant.times_ns.push_back(entrant.last.ns_each);
    }
  }

  const NamedImplementation& ours = entrants.front();
  report.add(fmt::format("{}_tested_percent", plan.name), 100 * ours.last.tested_share);
  for (const NamedImplementation& entrant : entrants) {
    const std::string name = fmt::format("{}_{}", plan.name, entrant.name);
    report.add(name + "_hits", static_cast<double>(entrant.last.hits));
    report.add(name + "_ns", median(entrant.times_ns));
    if (&entrant != &ours) {
      report.add(name + "_ratio", median(entrant.times_ns) / median(ours.times_ns));
    }
  }
}

void measure(const Options& options, Report& report) {
  compare(options, battle_plan, report);
  compare(options, melee_plan, report);
}

}  // namespace
}  // namespace broadside::bench

int main(int argc, char** argv) {
  return broadside::bench::run("tick", "hit finding, for each of 100,000 shells and each tick",
                               {argv, argv + argc}, broadside::bench::measure);
}
