#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "server/host/match/command_buffer.hpp"
#include "server/host/match/pending_join.hpp"
#include "server/host/session/rate_limit.hpp"
#include "server/host/settings.hpp"

namespace broadside {

// Looks up a ship class that a player or a bot can fight in.
std::variant<std::uint32_t, v1::Refusal> playable_class(std::string_view name, const Rules& rules,
                                                        const Catalog& catalog);

// Which new players a match takes.
enum class JoinWindow {
  open,
  late,  // Only those who name the match, and their ships are late.
  closed,
};

// Counts and assigns the seats of one match. A join has two steps. The client's thread reserves a
// seat in a team, so that a full match refuses at once. The match's thread then picks the seat and
// spawns its ship, which cannot fail.
class SeatTable {
 public:
  // What quick play can get here. A player who left the match on purpose is offered nothing.
  enum class Offer { nothing, free_seat, own_seat };

  // `seats` is part of the stored MatchState. It and the plan must outlive the table.
  SeatTable(const MatchPlan& plan, const HostLimits& limits, std::vector<Seat>& seats);

  // These are thread-safe.
  Offer offer_to(Identity player) const;
  bool is_owner(Identity player) const;
  SeatCounts free_seats() const;
  void mark_left(Identity player);

  // Reserves a seat and sets `player.team`, or returns the refusal. A returning player keeps its
  // seat. A new one with no preference joins the team with the fewest `connected` players.
  std::optional<v1::Refusal> reserve(PendingJoin& player, const SeatCounts& connected, Instant now);

  // Only the match's thread may call the rest.
  const std::vector<Seat>& all() const { return seats_; }
  Seat& at(SeatId id) { return seats_[id - 1]; }
  const Seat& at(SeatId id) const { return seats_[id - 1]; }
  const Seat* find(Identity player) const;

  // Gives a player with a reservation its own seat, or else a new or an open one.
  const Seat& seat_player(const PendingJoin& player, const BattleState& battle,
                          CommandBuffer& command_buffer);

  // Creates all remaining seats, with a bot in each.
  void seat_bots(CommandBuffer& command_buffer);

  // Whether the player left on purpose, rather than losing its connection.
  bool has_left(Identity player) const;

  // Whether a ship can be added beyond those that the seats may still need.
  bool has_room_for_ship(const BattleState& battle, const CommandBuffer& command_buffer) const;

  // Opens a seat whose player is not connected to a new player. If the match has bots, a bot gets
  // a new ship in it. Returns the refusal, if any.
  std::optional<v1::Refusal> reopen(SeatId id, const BattleState& battle,
                                    CommandBuffer& command_buffer);

  void set_join_window(JoinWindow window);

  // Takes the seats whose bots have sunk out of the free ones.
  void count_lost_seats(const BattleState& battle);

 private:
  struct Owner {
    Team team = no_team;
    bool has_left = false;  // It sent `leave`, rather than losing its connection.
    RateLimit resume_rate;
    std::uint32_t pending_joins = 0;  // Reservations that `seat_player` has not yet taken.
  };

  // The lock must be held for these two.
  void add_owner(Identity player, Team team);
  std::uint32_t free_in(Team team) const;

  std::uint32_t capacity_of(Team team) const;
  std::uint32_t created_in(Team team) const;
  Seat& create_seat(Team team);
  Seat& choose_seat(const PendingJoin& player, const BattleState& battle);

  const MatchPlan& plan_;
  const double resumes_per_minute_;
  std::vector<Seat>& seats_;

  mutable std::mutex mutex_;          // Guards the members below.
  std::map<Identity, Owner> owners_;  // Every player with a seat or a reservation.
  SeatCounts owned_{};
  SeatCounts lost_{};
  JoinWindow window_ = JoinWindow::open;
};

}  // namespace broadside
