#pragma once

#include <map>
#include <span>
#include <vector>

#include "server/base/match_state.hpp"
#include "server/battle/vision/event_cursor.hpp"
#include "server/host/replication/audience.hpp"

namespace broadside {

// A match's events on their way to being told: those since the last flush, and the launch of each
// shell that is still in flight, whose knots would be dear to work out again for each newcomer.
class EventBuffer {
 public:
  explicit EventBuffer(const Battle& battle);

  // The report must last until all of its events are encoded, which may take several calls.
  void add_tick(const TickReport& report) { pending_ = EventCursor(report); }
  bool has_pending() const { return !pending_.is_at_end(); }
  void encode_pending(std::size_t count_max, const Battle& battle);

  void add_joined(ShipId ship_id, const RosterLine& line, const Battle& battle);
  void add_ending(const Ending& ending, const Battle& battle);

  std::span<const EncodedEvent> events() const { return events_; }
  void clear() { events_.clear(); }

  // The past events that still matter.
  std::vector<EncodedEvent> recap(const MatchState& state, const Battle& battle) const;

 private:
  std::vector<EncodedEvent> events_;
  std::multimap<ShellId, EncodedEvent> launches_;  // A shell that is seen in flight has several.
  EventCursor pending_;
};

}  // namespace broadside
