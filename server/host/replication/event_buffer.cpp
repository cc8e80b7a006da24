#include "server/host/replication/event_buffer.hpp"

#include "server/battle/modes/referee.hpp"
#include "server/wire/events.hpp"
#include "server/wire/progress.hpp"

namespace broadside {
namespace {

v1::Event removed_event(ShipId ship_id, std::uint32_t tick, const Battle& battle) {
  return to_wire(Event{tick, battle.settings().time_s(tick), ShipRemoved{ship_id}}, battle);
}

v1::ValueAudience audience_to_wire(Teams teams) {
  if (teams.empty()) return v1::VALUE_AUDIENCE_NO_PLAYERS;
  if (teams == Teams::all()) return v1::VALUE_AUDIENCE_EVERYONE;
  return teams.has(1) ? v1::VALUE_AUDIENCE_TEAM_1 : v1::VALUE_AUDIENCE_TEAM_2;
}

v1::Event value_event(const DirectorValue& value, const Battle& battle) {
  v1::Event event;
  event.set_tick(battle.state().tick);
  event.set_time_s(battle.settings().time_s(battle.state().tick));
  v1::ValueChanged& changed = *event.mutable_value_changed();
  changed.set_key(value.key);
  changed.set_value(value.value);
  if (!value.value.empty()) changed.set_audience(audience_to_wire(value.audience));
  return event;
}

}  // namespace

EventBuffer::EventBuffer(const Battle& battle, bool keeps_messages)
    : keeps_messages_(keeps_messages) {
  for (const Shell& shell : battle.state().shells) {
    launches_.emplace(shell.id, encode(launch_to_wire(shell, battle), shell.launch_seen_by));
    if (const Teams later = shell.seen_by.without(shell.launch_seen_by); !later.empty()) {
      launches_.emplace(shell.id, encode(sighting_to_wire(shell, battle), later, true));
    }
  }
}

void EventBuffer::encode_pending(std::size_t count_max, const Battle& battle) {
  for (; count_max > 0 && has_pending(); --count_max) {
    const auto [event, is_redacted] = pending_.next();
    v1::Event message = to_wire(event, battle);
    const v1::Event::KindCase kind = message.kind_case();
    events_.push_back(encode(std::move(message), event.known_to, is_redacted));
    switch (kind) {
      case v1::Event::kShellFired:
        launches_.emplace(std::get<ShellFired>(event.what).shell_id, events_.back());
        break;
      case v1::Event::kShellEnded:
        launches_.erase(std::get<ShellEnded>(event.what).shell_id);
        break;
      // A recap rebuilds these from the match's state.
      case v1::Event::kShipJoined:
      case v1::Event::kShipRemoved:
      case v1::Event::kTorpedoSeen:
      case v1::Event::kTorpedoEnded:
      case v1::Event::kSmokeSeen:
      case v1::Event::kPhaseChanged:
      case v1::Event::kMatchStarted:
      case v1::Event::kZoneChanged:
      case v1::Event::kPointsChanged:
      case v1::Event::kValueChanged:
      case v1::Event::kMatchEnded:
      // A new client does not need these, since its snapshot shows their effects.
      case v1::Event::kPlateHit:
      case v1::Event::kWaterEntered:
      case v1::Event::kDamageDealt:
      case v1::Event::kShipSunk:
      case v1::Event::kCompartmentChanged:
      case v1::Event::kShipSpotted:
      case v1::Event::kShipLost:
      case v1::Event::kShipsCollided:
      case v1::Event::kShipHealed:
      case v1::Event::kConsumableUsed:
      case v1::Event::KIND_NOT_SET:
        break;
    }
  }
}

void EventBuffer::add_joined(ShipId ship_id, const RosterLine& line, const Battle& battle) {
  events_.push_back(encode(joined_event(ship_id, line, battle)));
}

void EventBuffer::add_ending(const Ending& ending, const Battle& battle) {
  events_.push_back(encode(to_wire(ending, battle)));
}

void EventBuffer::add_value(const DirectorValue& value, Teams earlier_audience,
                            const Battle& battle) {
  const Teams audience = value.value.empty() ? earlier_audience : value.audience;
  events_.push_back(encode(value_event(value, battle), audience));
  if (const Teams dropped = earlier_audience.without(audience); !dropped.empty()) {
    events_.push_back(encode(value_event({value.key}, battle), dropped, true));
  }
}

std::vector<EncodedEvent> EventBuffer::recap(const MatchState& state, const Battle& battle) const {
  std::vector<EncodedEvent> encoded_events;
  std::vector<EncodedEvent> removals;
  for (const Ship& ship : battle.state().ships) {
    const RosterLine& line = state.roster[ship.id - 1];
    // A removed ship that has fired stays in the recap, because its shells and fires may name it.
    if (ship.removed && !line.has_fired) continue;
    encoded_events.push_back(encode(joined_event(ship.id, line, battle)));
    if (line.removed_tick) {
      removals.push_back(encode(removed_event(ship.id, *line.removed_tick, battle)));
    }
  }
  for (const auto& [shell_id, launch] : launches_) encoded_events.push_back(launch);
  add_torpedoes_and_smoke(battle, encoded_events);
  encoded_events.insert(encoded_events.end(), removals.begin(), removals.end());
  for (const Event& event : progress_events(battle.state(), battle.settings())) {
    encoded_events.push_back(encode(to_wire(event, battle)));
  }
  for (const DirectorValue& value : state.values) {
    encoded_events.push_back(encode(value_event(value, battle), value.audience));
  }
  if (state.ending) encoded_events.push_back(encode(to_wire(*state.ending, battle)));
  return encoded_events;
}

void EventBuffer::add_torpedoes_and_smoke(const Battle& battle,
                                          std::vector<EncodedEvent>& recap) const {
  for (const Torpedo& torpedo : battle.state().torpedoes) {
    const Teams saw_launch =
        battle.settings().fog_of_war ? Teams::only(torpedo.team) : Teams::all();
    recap.push_back(encode(launch_to_wire(torpedo, battle), saw_launch));
    if (const Teams later = torpedo.seen_by.without(saw_launch); !later.empty()) {
      recap.push_back(encode(sighting_to_wire(torpedo, battle), later, true));
    }
  }
  for (const SmokePuff& puff : battle.state().smoke) {
    recap.push_back(encode(sighting_to_wire(puff, battle), puff.seen_by));
  }
}

EncodedEvent EventBuffer::encode(v1::Event event, Teams known_to, bool is_redacted) const {
  EncodedEvent encoded{std::make_shared<const std::string>(event.SerializeAsString()), known_to,
                       is_redacted};
  if (keeps_messages_) encoded.message = std::make_shared<const v1::Event>(std::move(event));
  return encoded;
}

}  // namespace broadside
