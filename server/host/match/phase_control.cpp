#include "server/host/match/phase_control.hpp"

#include <algorithm>

namespace broadside {
namespace {

// A match with no time limit ends here, so that its tick count cannot wrap. That takes 103 days at
// the highest tick rate.
constexpr std::uint32_t ticks_max = 1U << 31;

// With one player to wait for and no countdown, the start gives nobody an advantage.
std::optional<Command> first_command(const MatchPlan& plan) {
  if (plan.holds_start) return HoldStart{};
  const bool has_countdown = plan.countdown_s > 0;
  if (plan.wait_s > 0 && plan.players_to_start > (has_countdown ? 0U : 1U))
    return HoldStart{plan.wait_s};
  if (plan.kind == MatchKind::players || has_countdown) return StartBattle{plan.countdown_s};
  return std::nullopt;
}

}  // namespace

std::optional<Command> start_command(const MatchPlan& plan, const BattleState& battle,
                                     std::size_t connected_players) {
  if (battle.tick == 0) return first_command(plan);
  const BattleProgress& progress = battle.progress;
  // A wait with no deadline is a director's.
  if (progress.phase != Phase::waiting || progress.until_s == 0) return std::nullopt;
  if (connected_players < plan.players_to_start &&
      plan.battle.time_s(battle.tick) < progress.until_s)
    return std::nullopt;
  return StartBattle{plan.countdown_s};
}

JoinWindow join_window(const MatchPlan& plan, const BattleState& battle) {
  if (battle.progress.is_before_start()) return JoinWindow::open;
  if (battle.progress.phase == Phase::ending) return JoinWindow::closed;
  const double elapsed_s =
      plan.battle.time_s(battle.tick - battle.progress.started_tick.value_or(0));
  return elapsed_s > at_most_half_time_s(plan.join_s, plan) ? JoinWindow::late : JoinWindow::open;
}

double at_most_half_time_s(double span_s, const MatchPlan& plan) {
  return plan.duration_s > 0 ? std::min(span_s, plan.duration_s / 2) : span_s;
}

std::optional<Ending> ending_of(const BattleState& battle) {
  if (battle.tick >= ticks_max) return Ending{Ending::Reason::time};
  return battle.progress.ending;
}

std::string describe(const Ending& ending) {
  if (ending.reason == Ending::Reason::abandoned) return "abandoned";
  std::string text =
      ending.winner == no_team ? "drawn" : "won by team " + std::to_string(ending.winner);
  if (ending.reason == Ending::Reason::time) text += " on time";
  if (ending.reason == Ending::Reason::director) text += " by a director's order";
  if (ending.reason == Ending::Reason::points) text += " on points";
  if (ending.reason == Ending::Reason::forfeit) text += " by forfeit";
  return text;
}

}  // namespace broadside
