#include <algorithm>
#include <array>
#include <cmath>

#include "server/battle/modes/mode.hpp"
#include "server/battle/modes/team_strength.hpp"
#include "server/battle/modes/zones.hpp"

// Teams gain points for the zones that they own and for enemy ships that sink, and lose points for
// their own.
namespace broadside {
namespace {

using PointChanges = std::array<double, team_count>;  // Indexed by team - 1.

void begin(const TickContext& context) {
  begin_zones(context);
  std::vector<std::uint32_t>& points = context.state.progress.points;
  points.assign(team_count, static_cast<std::uint32_t>(context.rules().starting_points));
  context.emit(PointsChanged{points});
}

void add_sinkings(PointChanges& changes, const TickContext& context) {
  const Rules& rules = context.rules();
  for (const Event& event : context.events) {
    const auto* const sunk = std::get_if<ShipSunk>(&event.what);
    const Team loser = sunk != nullptr ? context.state.ship(sunk->ship_id).team : no_team;
    if (loser == no_team) continue;
    for (Team team = 1; team <= team_count; ++team) {
      changes[team - 1] += team == loser ? -rules.sinking_points_lost : rules.sinking_points_won;
    }
  }
}

void add_zone_income(PointChanges& changes, const TickContext& context) {
  const BattleProgress& progress = context.state.progress;
  const auto payments_after = [&](std::uint32_t ticks) {
    return std::floor(context.settings.time_s(ticks) / context.rules().zone_points_interval_s +
                      1e-9);
  };
  const std::uint32_t ticks = context.state.tick - progress.started_tick.value_or(0);
  const double payments = payments_after(ticks + 1) - payments_after(ticks);
  for (const ZoneState& zone : progress.zones) {
    if (zone.owner != no_team) changes[zone.owner - 1] += payments * context.rules().zone_points;
  }
}

// In the ending phase the zones stand still, and only sinkings count.
void update(const TickContext& context) {
  BattleProgress& progress = context.state.progress;
  PointChanges changes{};
  add_sinkings(changes, context);
  if (progress.phase == Phase::battle) add_zone_income(changes, context);
  update_zones(context);
  if (changes == PointChanges{}) return;
  for (std::size_t i = 0; i < team_count; ++i) {
    progress.points[i] = static_cast<std::uint32_t>(std::max(0.0, progress.points[i] + changes[i]));
  }
  context.emit(context.tick_end_s(), PointsChanged{progress.points});
}

Team leader(const TickContext& context) {
  const std::vector<std::uint32_t>& points = context.state.progress.points;
  if (points[0] == points[1]) return no_team;
  return points[0] > points[1] ? 1 : 2;
}

std::optional<Ending> verdict(const TickContext& context) {
  if (const std::optional<Ending> ending = verdict_by_sinking(context)) return ending;
  const auto [least, most] = std::ranges::minmax(context.state.progress.points);
  if (least > 0 && most < context.rules().points_to_win) return std::nullopt;
  return Ending{Ending::Reason::points, leader(context)};
}

}  // namespace

extern const Mode domination_mode{.name = "domination",
                                  .needs_zones = true,
                                  .has_points = true,
                                  .begin = begin,
                                  .update = update,
                                  .verdict = verdict,
                                  .leader = leader};

}  // namespace broadside
