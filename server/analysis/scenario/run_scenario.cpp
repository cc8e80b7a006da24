#include "server/analysis/scenario/run_scenario.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "broadside/input_error.hpp"
#include "common/check.hpp"

namespace broadside {
namespace {

[[noreturn]] void refuse_shot(const Shot& shot, Refusal refusal, const BattleSettings& settings) {
  // Reading the file has ruled out every other reason.
  BROADSIDE_CHECK(refusal == Refusal::too_many_shells);
  throw InputError(
      fmt::format("{}: this shot would exceed the limit of {} shells in flight; spread the shots "
                  "over time with at_s",
                  shot.place, settings.shells_max));
}

// Takes the shots that are fired before a time from the front of those waiting.
std::span<const Shot> take_due(std::span<const Shot>& waiting, double before_s) {
  const auto later = std::ranges::find_if(
      waiting, [before_s](const Shot& shot) { return shot.launch.at_s >= before_s; });
  const std::span<const Shot> due(waiting.begin(), later);
  waiting = waiting.subspan(due.size());
  return due;
}

}  // namespace

void run_scenario(const Scenario& scenario, const TickListener& listener) {
  Battle battle(scenario.settings, scenario.catalog);
  std::span<const Shot> waiting = scenario.shots;
  std::vector<Command> commands(scenario.ships.begin(), scenario.ships.end());
  while (!waiting.empty() || !battle.state().shells.empty() ||
         scenario.settings.time_s(battle.state().tick) < scenario.duration_s) {
    const auto due = take_due(waiting, scenario.settings.time_s(battle.state().tick + 1));
    for (const Shot& shot : due) commands.emplace_back(shot.launch);

    const TickReport& report = battle.step(commands);
    const auto receipts = std::span(report.receipts).last(due.size());
    for (std::size_t i = 0; i < due.size(); ++i) {
      if (receipts[i].refusal) refuse_shot(due[i], *receipts[i].refusal, scenario.settings);
    }
    listener(report.events, battle);
    commands.clear();
  }
}

}  // namespace broadside
