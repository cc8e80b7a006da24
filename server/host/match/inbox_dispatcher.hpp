#pragma once

#include "server/host/match/command_buffer.hpp"
#include "server/host/match/inbox.hpp"
#include "server/host/replication/broadcast.hpp"
#include "server/host/replication/event_buffer.hpp"

namespace broadside {

// Applies inbox messages to a match. It adds and removes clients, routes notes, and turns orders
// into commands.
struct InboxDispatcher {
  MatchId match_id;
  const MatchPlan& plan;
  const Battle& battle;
  MatchState& state;
  SeatTable& seats;
  CommandBuffer& command_buffer;
  EventBuffer& event_buffer;
  Broadcast& broadcast;
  const Environment& environment;

  // Returns the number of ticks that the message asks a stepped match to run.
  std::uint32_t dispatch(const InboxMessage& message) const;

  // Admits only clients that resume to get the last events, and refuses everything else.
  void dispatch_after_end(const InboxMessage& message) const;

  // Returns the id of the last order that the match accepted from this participant.
  std::uint32_t last_order_id(const Participant& participant) const;

 private:
  void admit(const PendingJoin& pending_join) const;
  std::uint32_t take_order_from(Participant& participant, ClientId client_id,
                                const v1::Order& order) const;
  DirectorRecord& record_of(Identity director) const;
};

}  // namespace broadside
