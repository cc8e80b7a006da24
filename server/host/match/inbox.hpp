#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <variant>

#include "proto/messages.hpp"
#include "server/base/match_state.hpp"
#include "server/host/session/match_channel.hpp"
#include "server/host/session/rate_limit.hpp"
#include "server/host/settings.hpp"

namespace broadside {

// A client that asks to be in a match.
struct PendingJoin {
  ClientId client_id = 0;
  std::shared_ptr<MatchChannel> link;
  Identity identity = no_identity;
  std::string name;
  std::string player_id;
  v1::Role role = v1::ROLE_SPECTATOR;
  Team team = no_team;                      // A player's wish, until the door has given it one.
  std::optional<std::uint32_t> ship_class;  // A player's wish.
  std::optional<v1::Resume> resume;
  bool needs_content = false;  // The match's is not that of its welcome.
};

// One message from a client to a match.
struct InboxMessage {
  struct Leave {};

  ClientId client_id = 0;
  std::shared_ptr<Link> link;
  std::variant<PendingJoin, v1::Order, v1::Note, Leave> content;
};

using InboxMessages = std::deque<InboxMessage>;  // Oldest first.

// The queue from the clients' threads to a match. It is bounded and its lock is held only briefly,
// so no client can delay a tick.
class Inbox {
 public:
  // The plan, the seats and the clock must outlive the inbox.
  Inbox(const MatchPlan& plan, const HostLimits& limits, const MatchState& state,
        const Clock& clock);

  // Sessions call these. Each returns the refusal, if any. Only a client that has entered and not
  // left may submit or leave.
  std::optional<v1::Refusal> enter(PendingJoin pending_join);
  std::optional<v1::Refusal> submit(ClientId client_id, v1::Order order);
  std::optional<v1::Refusal> submit(ClientId client_id, v1::Note note);
  void leave(ClientId client_id, bool permanently);

  // For a player who asks for any match. One who has left this one wants another.
  enum class Offer { nothing, free_seat, own_seat };

  bool has_ended() const;
  Offer offer_to(Identity player) const;
  void write_occupancy(v1::MatchInfo& info) const;

  // The match calls these.
  InboxMessages collect();
  void set_lost_seats(SeatCounts lost);
  void end();  // After this, only resuming clients may enter.

  // Closes the inbox and returns what was queued. Later joins get this refusal.
  InboxMessages close(v1::Refusal refusal);

  // Calls `wake` once, under the lock, as soon as a message is queued or `notify` is called.
  void wait(std::function<void()> wake);
  void notify();

 private:
  struct Client {
    std::shared_ptr<MatchChannel> link;  // Null once the client has left.
    Identity identity = no_identity;
    v1::Role role = v1::ROLE_SPECTATOR;
    Team team = no_team;

    // These count messages since the last `collect`.
    std::uint32_t joins = 0;
    std::uint32_t orders = 0;
    std::uint32_t notes = 0;
  };

  struct SeatOwner {
    Team team = no_team;
    bool has_left_permanently = false;
    RateLimit resume_rate;
  };

  std::optional<v1::Refusal> choose_team(PendingJoin& player);
  void seat_player(Identity player, Team team);
  std::optional<v1::Refusal> check_non_player(const PendingJoin& pending_join) const;
  void close_spectators(Identity player) const;
  std::uint32_t free_seats(Team team) const;
  std::uint32_t players_in(Team team) const;
  void push(InboxMessage message);
  void wake_up();

  const MatchPlan& plan_;
  const HostLimits limits_;
  const Clock& clock_;

  mutable std::mutex mutex_;
  bool has_ended_ = false;
  std::optional<v1::Refusal> closed_with_;
  // A client that leaves keeps its entry until the next `collect`. Otherwise it could reset its
  // counts by rejoining, and fill the queue without bound.
  std::map<ClientId, Client> clients_;
  std::map<Identity, SeatOwner> seated_;  // All who have ever had a seat.
  SeatCounts taken_{};                    // By them.
  SeatCounts lost_{};
  InboxMessages messages_;
  std::function<void()> wake_;
};

}  // namespace broadside
