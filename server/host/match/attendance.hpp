#pragma once

#include <optional>
#include <vector>

#include "server/host/match/seat_table.hpp"
#include "server/host/replication/broadcast.hpp"

namespace broadside {

// Tracks which seats have a connected player, and acts on absences. It is not stored, so after a
// restart every player has the full time to come back.
class Attendance {
 public:
  // The arguments must outlive it.
  Attendance(const MatchPlan& plan, const MatchState& state, const Battle& battle)
      : plan_(plan), state_(state), battle_(battle) {}

  // Tells the directors what has changed. Call it after a tick, before any other method.
  void update(Broadcast& broadcast);

  // Tells the directors that join with the next flush about every player.
  void brief_new_directors(Broadcast& broadcast) const;

  // Before the start, reopens each seat whose player has left or has been away for too long.
  void reopen_seats(SeatTable& seats, CommandBuffer& command_buffer) const;

  // Returns an ending if nobody has commanded one team's ships for too long, while the other team
  // has a player.
  std::optional<Ending> forfeit() const;

 private:
  struct SeatRecord {
    Identity owner = no_identity;
    ShipId ship_id = no_ship;
    std::optional<double> absent_since_s;

    bool operator==(const SeatRecord&) const = default;
  };

  double now_s() const { return plan_.battle.time_s(battle_.state().tick); }
  bool is_absent_for(SeatId seat_id, double span_s) const;
  v1::ServerMessage status_of(const Seat& seat) const;

  const MatchPlan& plan_;
  const MatchState& state_;
  const Battle& battle_;
  std::vector<SeatRecord> records_;  // One for each seat, as of the last `update`.
};

}  // namespace broadside
