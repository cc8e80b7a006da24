#include "server/load/script.hpp"

#include <algorithm>
#include <map>

#include "common/text.hpp"
#include "proto/messages.hpp"
#include "server/journal/read/reader.hpp"
#include "server/wire/orders.hpp"

namespace broadside {
namespace {

v1::Choice choice(bool yes) { return yes ? v1::CHOICE_YES : v1::CHOICE_NO; }

v1::CreateMatch match_like(const RecordingHeader& header, std::uint32_t ticks) {
  const BattleSettings& battle = header.plan.battle;
  v1::CreateMatch request;
  request.set_name("replay of " + std::to_string(header.match_id));
  if (battle.map && *battle.map < header.content.maps.size()) {
    request.set_map_name(header.content.maps[*battle.map].name);
  }
  request.set_rules(header.rules.ruleset);
  request.set_seats(header.plan.seats);
  request.set_duration_s(battle.time_s(ticks));
  request.set_bots(choice(header.plan.bots));
  request.set_fog_of_war(choice(battle.fog_of_war));
  request.set_tick_hz(battle.tick_hz);
  request.set_time_scale(battle.time_scale);
  request.set_seed(battle.seed);
  return request;
}

// The server's own bots are left out. In a copy, the server seats them and replaces them as before.
std::vector<LoadScript::Player> players_of(
    const RecordingReader& reader,
    std::map<ShipId, std::vector<LoadScript::TimedOrder>> timed_orders) {
  const MatchState& match_state = reader.match_state();
  const std::vector<NamedHash>& classes = reader.header().content.ships;
  std::vector<Seat> seats = match_state.seats;
  std::ranges::sort(seats, {}, &Seat::ship_id);

  std::vector<LoadScript::Player> players;
  for (const Seat& seat : seats) {
    const bool has_ship = seat.ship_id != no_ship && seat.ship_id <= match_state.roster.size();
    if (seat.owner == no_identity || !has_ship || seat.ship_class >= classes.size()) continue;
    players.push_back({match_state.roster[seat.ship_id - 1].joined_tick, seat.team,
                       classes[seat.ship_class].name, std::move(timed_orders[seat.ship_id])});
  }
  return players;
}

}  // namespace

LoadScript read_script(const std::filesystem::path& recording) {
  RecordingReader reader(recording);
  std::map<ShipId, std::vector<LoadScript::TimedOrder>> timed_orders;
  std::vector<std::string> shell_names;
  for (const auto& shell : reader.header().content.shells) shell_names.push_back(shell.name);
  std::uint32_t ticks = 0;
  while (const std::optional<RecordingEntry> entry = reader.next()) {
    const auto* const tick = std::get_if<RecordedTick>(&*entry);
    if (tick == nullptr) continue;
    ticks = tick->tick + 1;
    for (const Command& command : tick->commands) {
      const auto [ship_id, order] = to_order(command, shell_names);
      if (ship_id != no_ship)
        timed_orders[ship_id].push_back({tick->tick, order.SerializeAsString()});
    }
  }

  LoadScript script{match_like(reader.header(), ticks).SerializeAsString(),
                    reader.header().plan.battle.tick_hz,
                    players_of(reader, std::move(timed_orders))};
  if (script.players.empty()) {
    throw InputError(
        printable(recording.string()) +
        ": no player had a ship in this match; give the recording of one with players");
  }
  return script;
}

}  // namespace broadside
