#include "clients/cpp/order_queue.hpp"

#include <algorithm>
#include <iterator>

#include "proto/messages.hpp"

namespace broadside {

std::optional<ClientNotice> OrderQueue::add(const v1::ClientMessage& message) {
  last_id_ = message.order().order_id();
  Order order{last_id_, to_frame(message)};
  if (message.order().has_aim()) order.aimed_battery = message.order().aim().battery();
  if (!held_ && waiting_.empty()) {
    send(std::move(order));
    return std::nullopt;
  }
  auto notice = order.aimed_battery ? remove_last_aim(*order.aimed_battery) : std::nullopt;
  waiting_.push_back(std::move(order));
  return notice;
}

// An aim that another kind of order follows stays, because that order may rely on it.
std::optional<ClientNotice> OrderQueue::remove_last_aim(std::uint32_t battery) {
  for (auto at = waiting_.end(); at != waiting_.begin() && (--at)->aimed_battery;) {
    if (at->aimed_battery != battery) continue;
    const ClientNotice notice = give_up_notice(*at);
    waiting_.erase(at);
    return notice;
  }
  return std::nullopt;
}

ClientNotice OrderQueue::give_up_notice(const Order& order) {
  return {order.ever_sent ? ClientNotice::Kind::result_lost : ClientNotice::Kind::order_unsent,
          order.id};
}

void OrderQueue::mark_answered(std::uint32_t order_id) {
  const auto order = std::ranges::find(sent_, order_id, &Order::id);
  if (order != sent_.end()) sent_.erase(order);
}

void OrderQueue::hold() {
  held_ = true;
  timer_.reset();
  waiting_.insert(waiting_.begin(), std::move_iterator(sent_.begin()),
                  std::move_iterator(sent_.end()));
  sent_.clear();
}

std::vector<ClientNotice> OrderQueue::release(std::uint32_t last_received_id, Pace pace) {
  std::vector<ClientNotice> notices;
  while (!waiting_.empty() && waiting_.front().id <= std::max(last_received_id, last_stale_id_)) {
    notices.push_back(give_up_notice(waiting_.front()));
    waiting_.pop_front();
  }
  held_ = false;
  send_backlog(pace);
  return notices;
}

std::vector<ClientNotice> OrderQueue::end_match() {
  last_stale_id_ = last_id_;
  return held_ ? std::vector<ClientNotice>{} : release(0, {});
}

void OrderQueue::send(Order order) {
  link_.write(order.frame);
  order.ever_sent = true;
  sent_.push_back(std::move(order));
}

void OrderQueue::send_backlog(Pace pace) {
  timer_.reset();
  for (std::size_t count = 0; count < pace.orders && !waiting_.empty(); ++count) {
    send(std::move(waiting_.front()));
    waiting_.pop_front();
  }
  if (waiting_.empty()) return;
  timer_ = network_.call_at(network_.now_s() + pace.every_s, [this, pace] { send_backlog(pace); });
}

}  // namespace broadside
