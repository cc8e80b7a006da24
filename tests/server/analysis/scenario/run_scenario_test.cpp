#include "server/analysis/scenario/run_scenario.hpp"

#include <gmock/gmock.h>

#include "tests/server/analysis/engagements.hpp"
#include "tests/server/content/fixtures.hpp"

namespace broadside::test {
namespace {

using testing::HasSubstr;

// Each shot is dropped from a meter up, and is in the air for under half a second.
Scenario drops_at(const std::vector<double>& times_s) {
  Scenario scenario{.catalog =
                        std::make_shared<Catalog>(Catalog{.shell_types = {shell_in_vacuum(500)}})};
  for (const double at_s : times_s) {
    scenario.shots.push_back({{.from_m = {0, 1, 0}, .velocity_mps = {1, 0, 0}, .at_s = at_s},
                              "shot at " + std::to_string(at_s)});
  }
  return scenario;
}

TEST(RunScenario, EachShotIsFiredAtItsOwnMomentAndEnds) {
  const std::vector<double> times_s{0, 0, 0.01, std::nextafter(0.1, 0), 0.1, 4.1, 500};
  std::vector<double> fired_s;
  std::vector<std::uint32_t> ticks;
  std::size_t ended = 0;
  run_scenario(drops_at(times_s), [&](std::span<const Event> events, const Battle&) {
    for (const Event& event : events) {
      ended += std::holds_alternative<ShellEnded>(event.what) ? 1 : 0;
      if (const auto* fired = std::get_if<ShellFired>(&event.what)) {
        fired_s.push_back(event.time_s);
        ticks.push_back(event.tick);
        EXPECT_EQ(fired->shell_id, fired_s.size());
      }
    }
  });
  EXPECT_EQ(fired_s, times_s);
  EXPECT_THAT(ticks, testing::ElementsAre(0, 0, 0, 2, 3, 123, 15000));
  EXPECT_EQ(ended, times_s.size());
}

TEST(RunScenario, TheShotThatPassesTheLimitInFlightIsNamed) {
  Scenario scenario = drops_at({0, 0, 100, 100, 100.25});
  scenario.settings.shells_max = 2;
  EXPECT_THAT(refusal_of([&] { run_scenario(scenario, [](auto, const auto&) {}); }),
              HasSubstr("shot at 100.250000: this shot would exceed the limit of 2 shells"));
}

}  // namespace
}  // namespace broadside::test
