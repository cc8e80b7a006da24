#include "server/host/match/inbox.hpp"

#include <algorithm>
#include <utility>

#include "server/host/session/refusals.hpp"
#include "server/wire/vectors.hpp"

namespace broadside {
namespace {

// Whether two orders of a player work the same control, such as the helm or one battery's trigger.
bool is_same_control(const v1::Order& a, const v1::Order& b) {
  return a.kind_case() == b.kind_case() && a.aim().battery() == b.aim().battery() &&
         a.fire().battery() == b.fire().battery() &&
         a.use_consumable().name() == b.use_consumable().name();
}

}  // namespace

void Inbox::Entry::detach_aim() {
  auto& order = std::get<v1::Order>(message.content);
  if (!order.has_aim()) return;
  aim = {no_ship, order.aim().battery(), from_wire(order.aim().aim_point_m())};
  order.clear_aim();
}

v1::Order& Inbox::Entry::order() {
  auto& order = std::get<v1::Order>(message.content);
  if (const std::optional<AimBattery> detached = std::exchange(aim, {})) {
    order.mutable_aim()->set_battery(detached->battery);
    write(detached->aim_point_m, order.mutable_aim()->mutable_aim_point_m());
  }
  return order;
}

Inbox::Inbox(const MatchPlan& plan, const HostLimits& limits, const std::atomic<MatchPhase>& phase,
             SeatTable& seats, const Clock& clock)
    : plan_(plan), limits_(limits), phase_(phase), seats_(seats), clock_(clock) {}

std::optional<v1::Refusal> Inbox::enter(PendingJoin pending_join) {
  const std::scoped_lock lock(mutex_);
  if (closed_with_) return closed_with_;
  if (has_ended(phase_) && !pending_join.resume) return v1::REFUSAL_NO_SUCH_MATCH;
  const auto known = clients_.find(pending_join.client_id);
  if (known != clients_.end() && known->second.joins == limits_.orders_per_tick) {
    return v1::REFUSAL_TOO_MANY_RESUMES;
  }
  const bool is_player = pending_join.role == v1::ROLE_PLAYER;
  const auto refusal = is_player ? seats_.reserve(pending_join, count_players(), clock_.now())
                                 : check_non_player(pending_join);
  if (refusal) return refusal;
  if (is_player && plan_.battle.fog_of_war) close_spectators(pending_join.identity);

  Client& client = clients_[pending_join.client_id];
  client = {pending_join.link, pending_join.identity, pending_join.role, pending_join.team,
            client.joins + 1,  client.orders,         client.notes};
  const ClientId client_id = pending_join.client_id;
  push({{client_id, client.link, std::make_unique<PendingJoin>(std::move(pending_join))}, &client});
  return std::nullopt;
}

std::optional<Inbox::RefusedOrder> Inbox::submit(ClientId client_id, v1::Order order,
                                                 Instant arrived_at) {
  const auto refuse = [&](v1::Refusal refusal) { return RefusedOrder{order.order_id(), refusal}; };
  const std::scoped_lock lock(mutex_);
  if (has_ended(phase_)) return refuse(refusal_without_match(order));
  if (closed_with_) return std::nullopt;  // The client resends the order after the restart.
  Client& client = clients_.at(client_id);
  if (order.has_direct() != (client.role == v1::ROLE_DIRECTOR))
    return refuse(v1::REFUSAL_NOT_ALLOWED);
  if (client.role == v1::ROLE_SPECTATOR) return refuse(v1::REFUSAL_NO_SHIP);
  if (order.direct().step_ticks() > limits_.step_ticks) return refuse(v1::REFUSAL_OUT_OF_BOUNDS);
  if (client.orders == limits_.orders_per_tick) {
    return RefusedOrder{displace_order(client, order), v1::REFUSAL_TOO_MANY_ORDERS};
  }
  ++client.orders;
  Entry entry{{client_id, client.link, std::move(order), arrived_at}, &client, client.last_order};
  entry.detach_aim();
  if (client.role == v1::ROLE_PLAYER) client.last_order = queue_.size();
  push(std::move(entry));
  return std::nullopt;
}

// Returns the id of the order that is left out, which is `newest` if all the others are needed.
// An aim or a steer is needless once a later one follows it. Of other repeats the first is kept as
// well as the last, because the turrets still point where the first `fire` expected them.
std::uint32_t Inbox::displace_order(const Client& client, v1::Order& newest) {
  std::vector<v1::Order*> orders;
  for (auto index = client.last_order; index; index = queue_[*index].previous_order) {
    orders.push_back(&queue_[*index].order());
  }
  std::ranges::reverse(orders);
  const auto find_needless = [&](bool among_settings) {
    for (auto at = orders.begin(); at != orders.end(); ++at) {
      const v1::Order& order = **at;
      if ((order.has_aim() || order.has_steer()) != among_settings) continue;
      const auto repeats = [&](const v1::Order* other) { return is_same_control(*other, order); };
      if ((among_settings || std::any_of(orders.begin(), at, repeats)) &&
          (is_same_control(newest, order) || std::any_of(at + 1, orders.end(), repeats))) {
        return at;
      }
    }
    return orders.end();
  };
  auto needless = find_needless(true);
  if (needless == orders.end()) needless = find_needless(false);

  // The later orders move up by one place, so they keep their sequence and the queue its length.
  for (auto at = orders.end(); at != needless;) (*--at)->Swap(&newest);
  return newest.order_id();
}

std::optional<v1::Refusal> Inbox::submit(ClientId client_id, v1::Note note) {
  const std::scoped_lock lock(mutex_);
  if (has_ended(phase_) || closed_with_) return v1::REFUSAL_NO_SUCH_MATCH;
  Client& client = clients_.at(client_id);
  if (client.role == v1::ROLE_SPECTATOR) return v1::REFUSAL_NOT_ALLOWED;
  if (note.payload().size() > limits_.note_bytes) return v1::REFUSAL_OUT_OF_BOUNDS;
  const std::uint32_t extra_notes = client.role == v1::ROLE_DIRECTOR ? plan_.seats : 0;
  if (client.notes == limits_.orders_per_tick + extra_notes) return v1::REFUSAL_TOO_MANY_ORDERS;
  ++client.notes;
  push({{client_id, client.link, std::move(note)}, &client});
  return std::nullopt;
}

void Inbox::leave(ClientId client_id, bool permanently) {
  const std::scoped_lock lock(mutex_);
  if (has_ended(phase_) || closed_with_) return;
  Client& client = clients_.at(client_id);
  if (permanently && client.role == v1::ROLE_PLAYER) seats_.mark_left(client.identity);
  has_client_left_ = true;
  push({{client_id, std::exchange(client.link, nullptr), InboxMessage::Leave{}}, &client});
}

SeatCounts Inbox::connected_players() const {
  const std::scoped_lock lock(mutex_);
  return count_players();
}

void Inbox::collect(InboxMessages& collected) {
  std::unique_lock lock(mutex_);
  if (queue_.empty()) return;
  queue_.swap(collected_);
  for (const Entry& entry : collected_) {
    if (entry.sender == nullptr) continue;
    entry.sender->joins = entry.sender->orders = entry.sender->notes = 0;
    entry.sender->last_order.reset();
  }
  if (std::exchange(has_client_left_, false) || has_ended(phase_)) {
    std::erase_if(clients_,
                  [&](const auto& entry) { return has_ended(phase_) || !entry.second.link; });
  }
  lock.unlock();
  for (Entry& entry : collected_) {
    if (entry.aim) entry.order();
    collected.push_back(std::move(entry.message));
  }
  collected_.clear();
}

void Inbox::forget_clients() {
  const std::scoped_lock lock(mutex_);
  for (Entry& entry : queue_) entry.sender = nullptr;
  clients_.clear();
}

void Inbox::close(v1::Refusal refusal) {
  const std::scoped_lock lock(mutex_);
  closed_with_ = refusal;
}

void Inbox::wait(std::function<void()> wake) {
  const std::scoped_lock lock(mutex_);
  wake_ = std::move(wake);
  if (!queue_.empty()) wake_up();
}

void Inbox::notify() {
  const std::scoped_lock lock(mutex_);
  wake_up();
}

std::optional<v1::Refusal> Inbox::check_non_player(const PendingJoin& pending_join) const {
  const bool is_spectator = pending_join.role == v1::ROLE_SPECTATOR;
  const bool would_see_through_fog =
      plan_.battle.fog_of_war && seats_.is_owner(pending_join.identity);
  if (is_spectator && would_see_through_fog) return v1::REFUSAL_NOT_ALLOWED;
  const auto others = std::ranges::count_if(clients_, [&](const auto& entry) {
    const bool is_replaced = is_spectator ? entry.first == pending_join.client_id
                                          : entry.second.identity == pending_join.identity;
    return !is_replaced && entry.second.role == pending_join.role;
  });
  if (others >= (is_spectator ? limits_.spectators_per_match : limits_.directors_per_match)) {
    return v1::REFUSAL_MATCH_FULL;
  }
  return std::nullopt;
}

// A player who kept spectating on another connection would see through the fog.
void Inbox::close_spectators(Identity player) const {
  for (const auto& [client_id, client] : clients_) {
    if (client.link && client.role == v1::ROLE_SPECTATOR && client.identity == player) {
      client.link->disconnect(v1::CLOSE_REASON_REPLACED,
                              "this client has taken a seat, so it may no longer watch both teams");
    }
  }
}

SeatCounts Inbox::count_players() const {
  SeatCounts counts{};
  for (const auto& [client_id, client] : clients_) {
    if (client.link && client.team != no_team) ++counts[client.team - 1];
  }
  return counts;
}

void Inbox::push(Entry entry) {
  queue_.push_back(std::move(entry));
  wake_up();
}

void Inbox::wake_up() {
  if (wake_) std::exchange(wake_, nullptr)();
}

}  // namespace broadside
