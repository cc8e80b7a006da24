#include "server/wire/progress.hpp"

#include <algorithm>

#include "server/battle/tick_context.hpp"

namespace broadside {
namespace {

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
    case Ending::Reason::points:
      return v1::MATCH_END_REASON_POINTS;
    case Ending::Reason::forfeit:
      return v1::MATCH_END_REASON_FORFEIT;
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
    score.set_zones_captured(ship->score.zones_captured);
    score.set_zones_defended(ship->score.zones_defended);
    score.set_spotting_damage(ship->score.spotting_damage);
  }
}

}  // namespace

v1::Phase to_wire(Phase phase) {
  switch (phase) {
    case Phase::waiting:
      return v1::PHASE_WAITING;
    case Phase::countdown:
      return v1::PHASE_COUNTDOWN;
    case Phase::battle:
      return v1::PHASE_BATTLE;
    case Phase::ending:
      return v1::PHASE_ENDING;
  }
  return v1::PHASE_UNSPECIFIED;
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
  for (const std::uint32_t points : battle.state().progress.points) ended.add_points(points);
  return event;
}

}  // namespace broadside
