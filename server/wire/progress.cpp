#include "server/wire/progress.hpp"

#include <algorithm>

#include "server/battle/tick_context.hpp"
#include "server/wire/enums.hpp"

namespace broadside {
namespace {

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

v1::Phase to_wire(Phase phase) { return wire_enum<v1::Phase>(phase); }

v1::Event joined_event(ShipId ship_id, const RosterLine& line, const Battle& battle) {
  const Ship& ship = battle.state().ship(ship_id);
  v1::Event event;
  event.set_tick(line.joined_tick);
  event.set_time_s(battle.settings().time_s(line.joined_tick));
  v1::ShipJoined& joined = *event.mutable_ship_joined();
  joined.set_ship_id(ship_id);
  joined.set_ship_class(battle.catalog().ship_classes[ship.ship_class].name);
  joined.set_team(ship.team);
  joined.set_player_name(line.player_name);
  joined.set_seat_id(line.seat_id);
  joined.set_is_bot(line.is_bot);
  return event;
}

v1::Event to_wire(const Ending& ending, const Battle& battle) {
  // This is 0 if a stepped match was never stepped.
  const std::uint32_t ticks = battle.state().tick;
  v1::Event event;
  event.set_tick(std::max(ticks, 1U) - 1);
  event.set_time_s(battle.settings().time_s(ticks));
  v1::MatchEnded& ended = *event.mutable_match_ended();
  ended.set_reason(wire_enum<v1::MatchEndReason>(ending.reason));
  ended.set_winning_team(ending.winner);
  write_scoreboard(battle.state(), ended);
  for (const std::uint32_t points : battle.state().progress.points) ended.add_points(points);
  return event;
}

}  // namespace broadside
