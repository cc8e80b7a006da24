#pragma once

#include <map>
#include <span>
#include <vector>

#include "server/base/match_state.hpp"
#include "server/battle/vision/event_cursor.hpp"
#include "server/host/replication/audience.hpp"

namespace broadside {

// Encodes a match's events and holds them until the next flush. It also caches the launch of each
// shell in flight, because its knots are expensive to compute again for each new client.
class EventBuffer {
 public:
  // With `keeps_messages`, each event also has its EncodedEvent::message.
  EventBuffer(const Battle& battle, bool keeps_messages);

  // The report must stay valid until all of its events are encoded, which may take several calls.
  void add_tick(const TickReport& report) { pending_ = EventCursor(report); }
  bool has_pending() const { return !pending_.is_at_end(); }
  void encode_pending(std::size_t count_max, const Battle& battle);

  void add_joined(ShipId ship_id, const RosterLine& line, const Battle& battle);
  void add_ending(const Ending& ending, const Battle& battle);

  // An empty value is a deletion. Teams that knew the key and may no longer know it get one too.
  void add_value(const DirectorValue& value, Teams earlier_audience, const Battle& battle);

  std::span<const EncodedEvent> events() const { return events_; }
  void clear() { events_.clear(); }

  // Returns the past events that a new client needs.
  std::vector<EncodedEvent> recap(const MatchState& state, const Battle& battle) const;

 private:
  void add_torpedoes_and_smoke(const Battle& battle, std::vector<EncodedEvent>& recap) const;
  EncodedEvent encode(v1::Event event, Teams known_to = Teams::all(),
                      bool is_redacted = false) const;

  const bool keeps_messages_;
  std::vector<EncodedEvent> events_;
  // A shell that a team first sees in flight has several entries.
  std::multimap<ShellId, EncodedEvent> launches_;
  EventCursor pending_;
};

}  // namespace broadside
