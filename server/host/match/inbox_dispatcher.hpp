#pragma once

#include "server/host/match/command_buffer.hpp"
#include "server/host/match/inbox.hpp"
#include "server/host/replication/broadcast.hpp"

namespace broadside {

// Opens a match's mail: it lets clients in and out, and puts their orders on the agenda.
struct Reception {
  MatchId match_id;
  const MatchPlan& plan;
  const Match& match;
  RoomState& state;
  Agenda& agenda;
  Broadcast& broadcast;
  const Environment& environment;

  // Returns the ticks that the letter asks of a stepped match.
  std::uint32_t open(const Letter& letter) const;

  // After the match's end, only those who come back for its last events are let in.
  void open_late(const Letter& letter) const;

  // The id of the last order that the match has had from a member.
  std::uint32_t last_order_id(const Member& member) const;

 private:
  void admit(const Guest& guest) const;
  std::uint32_t take(Member& member, ClientId client_id, const v1::Order& order) const;
  DirectorPost& post_of(Identity director) const;
};

}  // namespace broadside
