#include "server/host/match/ending.hpp"

#include <algorithm>

#include "server/battle/tick_context.hpp"

namespace broadside {
namespace {

// A match with no time limit ends here, so that its tick count cannot wrap. That takes 103 days at
// the highest tick rate.
constexpr std::uint32_t ticks_max = 1U << 31;

struct TeamStrength {
  bool has_ships = false;
  bool is_afloat = false;
  double hit_points = 0;
  double hit_points_max = 0;

  bool is_sunk() const { return has_ships && !is_afloat; }
  double share_left() const {
    if (hit_points_max > 0) return hit_points / hit_points_max;
    return is_afloat ? 1 : 0;
  }
};

// A removed ship counts as sunk if it still belongs to a seat. Other removed ships are ignored.
TeamStrength strength_of(Team team, const Battle& battle, std::span<const Seat> seats) {
  TeamStrength strength;
  for (const Ship& ship : battle.state().ships) {
    if (ship.team != team) continue;
    if (ship.removed && std::ranges::count(seats, ship.id, &Seat::ship_id) == 0) continue;
    strength.has_ships = true;
    if (!ship.sunk) strength.is_afloat = true;
    strength.hit_points += ship.hit_points.value_or(0);
    strength.hit_points_max +=
        battle.catalog().ship_classes[ship.ship_class].hit_points.value_or(0);
  }
  return strength;
}

Team stronger_of(const TeamStrength& first, const TeamStrength& second) {
  if (first.share_left() == second.share_left()) return no_team;
  return first.share_left() > second.share_left() ? 1 : 2;
}

bool is_time_up(const MatchPlan& plan, std::uint32_t tick) {
  return tick >= ticks_max || (plan.duration_s > 0 && plan.battle.time_s(tick) >= plan.duration_s);
}

v1::MatchEndReason to_wire(Ending::Reason reason) {
  switch (reason) {
    case Ending::Reason::sunk:
      return v1::MATCH_END_REASON_SUNK;
    case Ending::Reason::abandoned:
      return v1::MATCH_END_REASON_ABANDONED;
    case Ending::Reason::time:
      return v1::MATCH_END_REASON_TIME;
    case Ending::Reason::director:
      return v1::MATCH_END_REASON_DIRECTOR;
  }
  return v1::MATCH_END_REASON_UNSPECIFIED;
}

void write_scoreboard(const BattleState& state, v1::MatchEnded& out) {
  for (const Ship* ship : by_score(state)) {
    v1::Score& score = *out.add_scoreboard();
    score.set_ship_id(ship->id);
    score.set_damage_dealt(ship->score.damage_dealt);
    score.set_ships_sunk(ship->score.ships_sunk);
    score.set_shells_fired(ship->score.shells_fired);
    score.set_shells_hit(ship->score.shells_hit);
    score.set_torpedoes_launched(ship->score.torpedoes_launched);
    score.set_torpedoes_hit(ship->score.torpedoes_hit);
    score.set_sunk(ship->sunk);
  }
}

}  // namespace

std::optional<Ending> check_for_ending(const MatchPlan& plan, const Battle& battle,
                                       std::span<const Seat> seats) {
  const TeamStrength first = strength_of(1, battle, seats);
  const TeamStrength second = strength_of(2, battle, seats);
  // In a directed or stepped match, sinking does not end the match.
  if (plan.kind == MatchKind::players && (first.is_sunk() || second.is_sunk())) {
    return Ending{Ending::Reason::sunk, stronger_of(first, second)};
  }
  if (is_time_up(plan, battle.state().tick)) {
    return Ending{Ending::Reason::time, stronger_of(first, second)};
  }
  return std::nullopt;
}

v1::Event to_wire(const Ending& ending, const Battle& battle) {
  // This is 0 if a stepped match was never stepped.
  const std::uint32_t ticks = battle.state().tick;
  v1::Event event;
  event.set_tick(std::max(ticks, 1U) - 1);
  event.set_time_s(battle.settings().time_s(ticks));
  v1::MatchEnded& ended = *event.mutable_match_ended();
  ended.set_reason(to_wire(ending.reason));
  ended.set_winning_team(ending.winner);
  write_scoreboard(battle.state(), ended);
  return event;
}

std::string describe(const Ending& ending) {
  if (ending.reason == Ending::Reason::abandoned) return "abandoned";
  std::string text =
      ending.winner == no_team ? "drawn" : "won by team " + std::to_string(ending.winner);
  if (ending.reason == Ending::Reason::time) text += " on time";
  if (ending.reason == Ending::Reason::director) text += " by a director's order";
  return text;
}

}  // namespace broadside
