#include "server/battle/modes/team_strength.hpp"

namespace broadside {
namespace {

double share_left(Team team, const TickContext& context) {
  Stake sum;
  for (const Ship& ship : context.state.ships) {
    if (ship.team != team) continue;
    const Stake stake = current_stake(ship, context);
    sum.left += stake.left;
    sum.full += stake.full;
  }
  return sum.full > 0 ? sum.left / sum.full : 0;
}

}  // namespace

// A ship that cannot sink counts as one hit point.
Stake current_stake(const Ship& ship, const TickContext& context) {
  const double full = context.class_of(ship).hit_points.value_or(1);
  const double left = ship.sunk ? 0 : ship.hit_points.value_or(1);
  if (ship.stake) return {ship.stake->left * (left / full), ship.stake->full};
  return ship.removed ? Stake{} : Stake{left, full};
}

Team stronger_team(const TickContext& context) {
  const double first = share_left(1, context);
  const double second = share_left(2, context);
  if (first == second) return no_team;
  return first > second ? 1 : 2;
}

std::optional<Ending> verdict_by_sinking(const TickContext& context) {
  Teams with_ships;
  Teams afloat;
  for (const Ship& ship : context.state.ships) {
    if (!ship.removed || ship.stake) with_ships = with_ships | Teams::only(ship.team);
    if (!ship.sunk) afloat = afloat | Teams::only(ship.team);
  }
  if (with_ships == afloat) return std::nullopt;
  if (afloat.empty()) return Ending{Ending::Reason::sunk, no_team};
  return Ending{Ending::Reason::sunk, afloat.has(1) ? 1U : 2U};
}

}  // namespace broadside
