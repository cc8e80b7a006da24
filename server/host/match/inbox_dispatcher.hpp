#pragma once

#include "server/host/match/command_buffer.hpp"
#include "server/host/match/inbox.hpp"
#include "server/host/replication/broadcast.hpp"

namespace broadside {

// Opens a match's mail: it lets clients in and out, and puts their orders on the agenda.
struct InboxDispatcher {
  MatchId match_id;
  const MatchPlan& plan;
  const Battle& battle;
  MatchState& state;
  CommandBuffer& command_buffer;
  Broadcast& broadcast;
  const Environment& environment;

  // Returns the ticks that the letter asks of a stepped match.
  std::uint32_t dispatch(const InboxMessage& message) const;

  // After the match's end, only those who come back for its last events are let in.
  void dispatch_after_end(const InboxMessage& message) const;

  // The id of the last order that the match has had from a member.
  std::uint32_t last_order_id(const Participant& participant) const;

 private:
  void admit(const PendingJoin& pending_join) const;
  std::uint32_t take_order_from(Participant& participant, ClientId client_id,
                                const v1::Order& order) const;
  DirectorRecord& record_of(Identity director) const;
};

}  // namespace broadside
