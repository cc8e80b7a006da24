#include "clients/cpp/client_core.hpp"

#include <algorithm>
#include <iterator>

namespace broadside {
namespace {

// Uses half of what the limits allow, since the network may deliver two bursts within one tick.
OrderQueue::Pace pace_within(std::uint32_t orders_per_tick, double tick_hz, double messages_per_s) {
  const std::size_t orders = std::max(orders_per_tick / 2, 1U);
  double orders_per_s = std::max(orders_per_tick * tick_hz, 1.0);
  if (messages_per_s > 0) orders_per_s = std::min(orders_per_s, messages_per_s);
  return {orders, 2 * static_cast<double>(orders) / orders_per_s};
}

}  // namespace

v1::ClientMessage join_message(v1::Role role, std::uint32_t match_id) {
  v1::ClientMessage message;
  message.mutable_join()->set_role(role);
  message.mutable_join()->set_match_id(match_id);
  return message;
}

ClientCore::ClientCore(Network& network, const Address& server, const std::string& player_name,
                       Client::Handler handler, ClientOptions options)
    : network_(network),
      handler_(std::move(handler)),
      options_(std::move(options)),
      link_(network, server, player_name, options_,
            {.on_message = [this](v1::ServerMessage& message) { on_message(message); },
             .on_drop = [this](const std::string& cause) { on_drop(cause); }}) {}

std::uint32_t ClientCore::give(v1::Order order) {
  if (end() || orders_.waiting() >= options_.waiting_max) return 0;
  order.set_order_id(++last_order_id_);
  v1::ClientMessage message;
  *message.mutable_order() = std::move(order);
  if (auto notice = orders_.add(message)) notices_.push_back(std::move(*notice));
  return last_order_id_;
}

bool ClientCore::send(const v1::ClientMessage& message) {
  if (message.has_order()) return give(message.order()) != 0;
  const bool waits = phase_ == Phase::connecting || phase_ == Phase::resuming;
  if (end() || (waits && requests_.size() >= options_.waiting_max)) return false;

  Request request{Request::Kind::other, to_frame(message)};
  if (message.has_join()) request.kind = Request::Kind::join;
  if (message.has_leave()) request.kind = Request::Kind::leave;
  if (message.has_leave() || (message.has_join() && match_ && match_->ended)) end_orders();
  if (!waits) link_.write(request.frame);
  if (waits || request.kind != Request::Kind::other) requests_.push_back(std::move(request));
  return true;
}

std::optional<double> ClientCore::match_time_s() const {
  if (!match_) return std::nullopt;
  if (match_->stepped_time_s) return match_->stepped_time_s;
  return match_->clock.match_time_s(network_.now_s());
}

Client::Counts ClientCore::counts() const {
  Client::Counts counts = counts_;
  counts.bytes = link_.bytes_received();
  return counts;
}

void ClientCore::on_message(v1::ServerMessage& message) {
  const bool for_handler = handle(message);
  deliver_notices();
  if (for_handler && handler_) handler_(message);
}

void ClientCore::on_drop(const std::string& cause) {
  if (!is_away()) notices_.push_back({.kind = ClientNotice::Kind::dropped, .cause = cause});
  phase_ = Phase::connecting;
  orders_.hold();
  deliver_notices();
}

bool ClientCore::handle(v1::ServerMessage& message) {
  if (message.has_welcome()) {
    orders_per_tick_max_ = message.welcome().limits().orders_per_tick_max();
    messages_per_s_max_ = message.welcome().limits().messages_per_s_max();
    if (is_away()) resume_or_rejoin();
  } else if (message.has_joined()) {
    handle_joined(message.joined());
  } else if (message.has_join_refused()) {
    return handle_refusal(message.join_refused().refusal());
  } else if (message.has_left_match()) {
    match_.reset();
    mark_answered(Request::Kind::leave);
  } else if (message.has_order_result()) {
    orders_.mark_answered(message.order_result().order_id());
  } else if (match_) {
    return handle_in_match(message, *match_);
  }
  return true;
}

bool ClientCore::handle_in_match(v1::ServerMessage& message, Membership& match) {
  if (message.has_event_batch()) return handle_batch(*message.mutable_event_batch(), match);
  if (message.has_snapshot()) {
    close_recap(match);
    match.has_last_snapshot = match.ended;
    if (match.stepped_time_s) match.stepped_time_s = message.snapshot().time_s();
  } else if (message.has_recap()) {
    match.recap_next_number = message.recap().next_event_number();
  } else if (message.has_pong() && message.pong().match_id() == match.match_id) {
    match.clock.add(message.pong().client_time_s(), message.pong().time_s(), network_.now_s());
  }
  return true;
}

bool ClientCore::handle_batch(v1::EventBatch& batch, Membership& match) {
  close_recap(match);
  std::uint64_t& next = match.next_event_number;
  if (batch.first_number() < next) {
    const std::uint64_t known = next - batch.first_number();
    if (known >= static_cast<std::uint64_t>(batch.events_size())) return false;
    batch.mutable_events()->DeleteSubrange(0, static_cast<int>(known));
    batch.set_first_number(next);
  }
  if (next != 0) counts_.lost_events += batch.first_number() - next;
  next = batch.first_number() + batch.events_size();
  counts_.events += batch.events_size();
  for (const v1::Event& event : batch.events()) {
    if (event.kind_case() == v1::Event::KIND_NOT_SET) ++counts_.unknown_events;
    if (event.has_match_ended()) match.ended = true;
  }
  return true;
}

bool ClientCore::handle_refusal(int refusal) {
  if (is_away() && (refusal == v1::REFUSAL_DRAINING || refusal == v1::REFUSAL_TOO_MANY_RESUMES)) {
    link_.drop(refusal == v1::REFUSAL_DRAINING ? "the server is about to stop"
                                               : "the client has resumed too often");
    return false;
  }
  if (phase_ == Phase::resuming) {
    // The caller would mistake this refusal for the answer to its later join or leave.
    const bool moved_on = awaits(Request::Kind::join) || awaits(Request::Kind::leave);
    if (!awaits(Request::Kind::leave)) end_orders();
    match_.reset();
    notices_.push_back({ClientNotice::Kind::match_gone});
    resume_or_rejoin();
    return !moved_on;
  }
  // This refusal can overtake the answer to the join that caused it.
  if (refusal == v1::REFUSAL_ALREADY_JOINED) std::ranges::reverse(requests_);
  mark_answered(Request::Kind::join);
  if (refusal == v1::REFUSAL_ALREADY_JOINED) std::ranges::reverse(requests_);
  if (is_away() && !awaits(Request::Kind::join)) finish_reconnect(last_order_id_);
  return true;
}

void ClientCore::handle_joined(const v1::Joined& joined) {
  const bool resumed = phase_ == Phase::resuming && match_;
  if (!resumed) mark_answered(Request::Kind::join);
  Membership& match = resumed ? *match_ : match_.emplace(Membership{});
  match.match_id = joined.match_id();
  match.role = joined.role();
  match.epoch = joined.epoch();
  match.recap_next_number.reset();
  match.has_whole_recap = joined.resumption() == v1::RESUMPTION_CONTINUED;
  match.clock = {};
  if (joined.settings().kind() == v1::MATCH_KIND_STEPPED) {
    match.stepped_time_s = match.stepped_time_s.value_or(0);
  }
  tick_hz_ = joined.settings().tick_hz();
  // With a token, the seat may be one that another process gave orders from.
  last_order_id_ = std::max(last_order_id_, joined.last_order_id());

  link_.ping();
  if (resumed) send_requests();
  if (is_away()) finish_reconnect(joined.last_order_id());
}

void ClientCore::close_recap(Membership& match) {
  if (!match.recap_next_number) return;
  if (match.next_event_number != 0 && *match.recap_next_number > match.next_event_number) {
    counts_.lost_events += *match.recap_next_number - match.next_event_number;
  }
  match.next_event_number = *match.recap_next_number;
  match.recap_next_number.reset();
  match.has_whole_recap = true;
}

void ClientCore::mark_answered(Request::Kind kind) {
  const auto request = std::ranges::find(requests_, kind, &Request::kind);
  if (request != requests_.end()) requests_.erase(request);
}

bool ClientCore::awaits(Request::Kind kind) const {
  return std::ranges::find(requests_, kind, &Request::kind) != requests_.end();
}

void ClientCore::resume_or_rejoin() {
  if (match_ && match_->ended && (match_->has_last_snapshot || awaits(Request::Kind::join)))
    match_.reset();
  if (match_) {
    phase_ = Phase::resuming;
    v1::ClientMessage message = join_message(static_cast<v1::Role>(match_->role), match_->match_id);
    v1::Resume& resume = *message.mutable_join()->mutable_resume();
    resume.set_epoch(match_->epoch);
    resume.set_next_event_number(match_->has_whole_recap ? match_->next_event_number : 0);
    link_.write(to_frame(message));
    return;
  }
  phase_ = Phase::rejoining;
  send_requests();
  if (!awaits(Request::Kind::join)) finish_reconnect(last_order_id_);
}

void ClientCore::send_requests() {
  for (const Request& request : requests_) link_.write(request.frame);
  std::erase_if(requests_,
                [](const Request& request) { return request.kind == Request::Kind::other; });
}

void ClientCore::finish_reconnect(std::uint32_t last_received_order_id) {
  phase_ = Phase::connected;
  link_.reset_backoff();
  ++counts_.resumes;
  notices_.push_back({ClientNotice::Kind::resumed});
  const OrderQueue::Pace pace = pace_within(orders_per_tick_max_, tick_hz_, messages_per_s_max_);
  std::ranges::move(orders_.release(last_received_order_id, pace), std::back_inserter(notices_));
}

void ClientCore::end_orders() {
  std::ranges::move(orders_.end_match(), std::back_inserter(notices_));
}

void ClientCore::deliver_notices() {
  while (!notices_.empty()) {
    const ClientNotice notice = std::move(notices_.front());
    notices_.pop_front();
    if (options_.on_notice) options_.on_notice(notice);
  }
}

}  // namespace broadside
