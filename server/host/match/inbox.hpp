#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <variant>
#include <vector>

#include "server/host/match/match_phase.hpp"
#include "server/host/match/seat_table.hpp"

namespace broadside {

// One message from a client to a match.
struct InboxMessage {
  struct Leave {};
  using Join = std::unique_ptr<PendingJoin>;

  ClientId client_id = 0;
  std::shared_ptr<MatchChannel> link;
  std::variant<Join, v1::Order, v1::Note, Leave> content;
  Instant arrived_at{};  // Set for an order.
};

using InboxMessages = std::deque<InboxMessage>;  // Oldest first.

// The queue from the clients' threads to a match. It is bounded and its lock is held only briefly,
// so no client can delay a tick.
class Inbox {
 public:
  struct RefusedOrder {
    std::uint32_t order_id;
    v1::Refusal refusal;
  };

  // All arguments but the limits must outlive the inbox.
  Inbox(const MatchPlan& plan, const HostLimits& limits, const std::atomic<MatchPhase>& phase,
        SeatTable& seats, const Clock& clock);

  // Sessions call these. Each returns the refusal, if any. Only a client that has entered and not
  // left may submit or leave. A player's order past the limit of a tick takes the place of an
  // older one that it makes needless, and then that one is refused.
  std::optional<v1::Refusal> enter(PendingJoin pending_join);
  std::optional<RefusedOrder> submit(ClientId client_id, v1::Order order, Instant arrived_at);
  std::optional<v1::Refusal> submit(ClientId client_id, v1::Note note);
  void leave(ClientId client_id, bool permanently);

  SeatCounts connected_players() const;

  // The match calls these.
  void collect(InboxMessages& collected);  // Appends what is queued.
  void forget_clients();                   // Call this once the match has ended.

  // Closes the inbox. Later joins get this refusal.
  void close(v1::Refusal refusal);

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
    std::optional<std::uint32_t> last_order;  // In `queue_`. A join resets it.
  };

  // Nearly all messages are aims. While one is queued, its fields are kept here instead of on the
  // heap, because memory that two threads pass back and forth misses the cache.
  struct Entry {
    InboxMessage message;
    Client* sender = nullptr;
    std::optional<std::uint32_t> previous_order;  // In `queue_`, of the same player.
    std::optional<AimBattery> aim;

    void detach_aim();
    v1::Order& order();  // Puts the aim back.
  };

  std::uint32_t displace_order(const Client& client, v1::Order& newest);
  std::optional<v1::Refusal> check_non_player(const PendingJoin& pending_join) const;
  void close_spectators(Identity player) const;
  SeatCounts count_players() const;
  void push(Entry entry);
  void wake_up();

  const MatchPlan& plan_;
  const HostLimits limits_;
  const std::atomic<MatchPhase>& phase_;
  SeatTable& seats_;
  const Clock& clock_;

  mutable std::mutex mutex_;
  std::optional<v1::Refusal> closed_with_;
  // A client that leaves keeps its entry until the next `collect`. Otherwise it could reset its
  // counts by rejoining, and fill the queue without bound.
  std::map<ClientId, Client> clients_;
  bool has_client_left_ = false;
  std::vector<Entry> queue_;
  std::function<void()> wake_;

  std::vector<Entry> collected_;  // Only `collect` uses it. It is kept for its memory.
};

}  // namespace broadside
