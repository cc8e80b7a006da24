// Compares hit finding with the baselines on Embree and on Bullet.

#include <array>

#include "server/content/library.hpp"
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

void compare(const std::shared_ptr<const Catalog>& catalog, const Plan& plan, Report& report) {
  const Trial trial(catalog, plan);
  std::array<NamedImplementation, 3> entrants{
      {{"broadside", make_broadside}, {"embree", make_embree}, {"bullet", make_bullet}}};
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

void measure(Report& report) {
  const auto catalog = load_catalog({});
  compare(catalog, battle_plan, report);
  compare(catalog, melee_plan, report);
}

}  // namespace
}  // namespace broadside::bench

int main(int argc, char** argv) {
  return broadside::bench::run("tick", "hit finding, for each of 100,000 shells and each tick",
                               {argv, argv + argc}, broadside::bench::measure);
}
