#include "server/host/replication/event_buffer.hpp"

#include "server/host/match/ending.hpp"
#include "server/wire/events.hpp"

namespace broadside {
namespace {

Notice joining(ShipId ship_id, const RosterLine& line, const Match& match) {
  const Ship& ship = match.state().ships[ship_id - 1];
  v1::Event event;
  event.set_tick(line.joined_tick);
  event.set_time_s(match.settings().time_s(line.joined_tick));
  v1::ShipJoined& joined = *event.mutable_ship_joined();
  joined.set_ship_id(ship_id);
  joined.set_ship_class(match.catalog().ship_classes[ship.ship_class].name);
  joined.set_team(ship.team);
  joined.set_player_name(line.player_name);
  joined.set_seat_id(line.seat_id);
  joined.set_is_bot(line.is_bot);
  return make_notice(event, Teams::all());
}

Notice removal(ShipId ship_id, std::uint32_t tick, const Match& match) {
  return make_notice(
      to_wire(Event{tick, match.settings().time_s(tick), ShipRemoved{ship_id}}, match),
      Teams::all());
}

}  // namespace

Chronicle::Chronicle(const Match& match) {
  for (const Shell& shell : match.state().shells) {
    launches_.emplace(shell.id, make_notice(launch_to_wire(shell, match), shell.launch_seen_by));
    if (const Teams later = shell.seen_by.without(shell.launch_seen_by); !later.empty()) {
      launches_.emplace(shell.id, make_notice(sighting_to_wire(shell, match), later, true));
    }
  }
}

void Chronicle::encode_pending(std::size_t count_max, const Match& match) {
  for (; count_max > 0 && has_pending(); --count_max) {
    const auto [event, is_redacted] = pending_.next();
    news_.push_back(make_notice(to_wire(event, match), event.known_to, is_redacted));
    if (const auto* const fired = std::get_if<ShellFired>(&event.what)) {
      launches_.emplace(fired->shell_id, news_.back());
    } else if (const auto* const ended = std::get_if<ShellEnded>(&event.what)) {
      launches_.erase(ended->shell_id);
    }
  }
}

void Chronicle::add_joining(ShipId ship_id, const RosterLine& line, const Match& match) {
  news_.push_back(joining(ship_id, line, match));
}

void Chronicle::add_ending(const Ending& ending, const Match& match) {
  news_.push_back(make_notice(to_wire(ending, match), Teams::all()));
}

std::vector<Notice> Chronicle::recap(const RoomState& state, const Match& match) const {
  std::vector<Notice> notices;
  std::vector<Notice> removals;
  for (const Ship& ship : match.state().ships) {
    const RosterLine& line = state.roster[ship.id - 1];
    // A removed ship's shells, and the fires that they lit, may name it yet.
    if (ship.removed && !line.has_fired) continue;
    notices.push_back(joining(ship.id, line, match));
    if (line.removed_tick) removals.push_back(removal(ship.id, *line.removed_tick, match));
  }
  for (const auto& [shell_id, launch] : launches_) notices.push_back(launch);
  notices.insert(notices.end(), removals.begin(), removals.end());
  if (state.ending) notices.push_back(make_notice(to_wire(*state.ending, match), Teams::all()));
  return notices;
}

}  // namespace broadside
