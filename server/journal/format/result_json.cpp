#include "server/journal/format/result_json.hpp"

#include <array>

#include <nlohmann/json.hpp>

#include "server/battle/tick_context.hpp"

namespace broadside {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array reasons{"sunk", "abandoned", "time", "director", "points", "forfeit"};
constexpr std::array kinds{"players", "directed", "stepped"};

Json score_of(const Ship& ship, const RosterLine& line, const Catalog& catalog) {
  return {{"ship_id", ship.id},
          {"seat_id", line.seat_id},
          {"player_id", line.player_id},
          {"player_name", line.player_name},
          {"is_bot", line.is_bot},
          {"team", ship.team},
          {"ship_class", catalog.ship_classes[ship.ship_class].name},
          {"damage_dealt", ship.score.damage_dealt},
          {"ships_sunk", ship.score.ships_sunk},
          {"shells_fired", ship.score.shells_fired},
          {"shells_hit", ship.score.shells_hit},
          {"torpedoes_launched", ship.score.torpedoes_launched},
          {"torpedoes_hit", ship.score.torpedoes_hit},
          {"sunk", ship.sunk},
          {"zones_captured", ship.score.zones_captured},
          {"zones_defended", ship.score.zones_defended},
          {"spotting_damage", ship.score.spotting_damage}};
}

Json scoreboard_of(const MatchState& match_state, const Battle& battle) {
  Json scoreboard = Json::array();
  for (const Ship* ship : by_score(battle.state())) {
    scoreboard.push_back(score_of(*ship, match_state.roster.at(ship->id - 1), battle.catalog()));
  }
  return scoreboard;
}

Json values_of(const MatchState& match_state) {
  Json values = Json::object();
  for (const DirectorValue& value : match_state.values) values[value.key] = value.value;
  return values;
}

}  // namespace

std::string result_json(MatchId id, const MatchPlan& plan, double began_unix_s, double ended_unix_s,
                        const MatchState& match_state, const Battle& battle) {
  const Json result{
      {"format", 1},
      {"match_id", id},
      {"match_key", plan.key},
      {"name", plan.name},
      {"kind", kinds.at(static_cast<std::size_t>(plan.kind))},
      {"map_name", plan.battle.map ? battle.catalog().maps[*plan.battle.map].name : ""},
      {"rules", std::string(battle.settings().rules.ruleset->name)},
      {"began_unix_s", began_unix_s},
      {"ended_unix_s", ended_unix_s},
      {"elapsed_s", plan.battle.time_s(battle.state().tick)},
      {"reason", reasons.at(static_cast<std::size_t>(match_state.ending->reason))},
      {"winning_team", match_state.ending->winner},
      {"scoreboard", scoreboard_of(match_state, battle)},
      {"mode", battle.settings().mode},
      {"points", battle.state().progress.points},
      {"values", values_of(match_state)}};
  return result.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void log_result(Log& log, MatchId id, const std::string& result) {
  log.write(LogLevel::info, {id}, "result: " + result);
}

}  // namespace broadside
