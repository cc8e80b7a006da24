#include "server/host/replication/event_buffer.hpp"

#include "server/host/match/ending.hpp"
#include "server/wire/events.hpp"

namespace broadside {
namespace {

EncodedEvent joined_event(ShipId ship_id, const RosterLine& line, const Battle& battle) {
  const Ship& ship = battle.state().ships[ship_id - 1];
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
  return make_encoded_event(event, Teams::all());
}

EncodedEvent removed_event(ShipId ship_id, std::uint32_t tick, const Battle& battle) {
  return make_encoded_event(
      to_wire(Event{tick, battle.settings().time_s(tick), ShipRemoved{ship_id}}, battle),
      Teams::all());
}

}  // namespace

EventBuffer::EventBuffer(const Battle& battle) {
  for (const Shell& shell : battle.state().shells) {
    launches_.emplace(shell.id,
                      make_encoded_event(launch_to_wire(shell, battle), shell.launch_seen_by));
    if (const Teams later = shell.seen_by.without(shell.launch_seen_by); !later.empty()) {
      launches_.emplace(shell.id, make_encoded_event(sighting_to_wire(shell, battle), later, true));
    }
  }
}

void EventBuffer::encode_pending(std::size_t count_max, const Battle& battle) {
  for (; count_max > 0 && has_pending(); --count_max) {
    const auto [event, is_redacted] = pending_.next();
    events_.push_back(make_encoded_event(to_wire(event, battle), event.known_to, is_redacted));
    if (const auto* const fired = std::get_if<ShellFired>(&event.what)) {
      launches_.emplace(fired->shell_id, events_.back());
    } else if (const auto* const ended = std::get_if<ShellEnded>(&event.what)) {
      launches_.erase(ended->shell_id);
    }
  }
}

void EventBuffer::add_joined(ShipId ship_id, const RosterLine& line, const Battle& battle) {
  events_.push_back(joined_event(ship_id, line, battle));
}

void EventBuffer::add_ending(const Ending& ending, const Battle& battle) {
  events_.push_back(make_encoded_event(to_wire(ending, battle), Teams::all()));
}

std::vector<EncodedEvent> EventBuffer::recap(const MatchState& state, const Battle& battle) const {
  std::vector<EncodedEvent> encoded_events;
  std::vector<EncodedEvent> removals;
  for (const Ship& ship : battle.state().ships) {
    const RosterLine& line = state.roster[ship.id - 1];
    // A removed ship that has fired stays in the recap, because its shells and fires may name it.
    if (ship.removed && !line.has_fired) continue;
    encoded_events.push_back(joined_event(ship.id, line, battle));
    if (line.removed_tick) removals.push_back(removed_event(ship.id, *line.removed_tick, battle));
  }
  for (const auto& [shell_id, launch] : launches_) encoded_events.push_back(launch);
  encoded_events.insert(encoded_events.end(), removals.begin(), removals.end());
  if (state.ending)
    encoded_events.push_back(make_encoded_event(to_wire(*state.ending, battle), Teams::all()));
  return encoded_events;
}

}  // namespace broadside
