#include "clients/cpp/order_queue.hpp"

#include <algorithm>
#include <iterator>

namespace broadside {

void OrderQueue::add(std::uint32_t order_id, std::string frame) {
  last_id_ = order_id;
  if (held_ || !waiting_.empty()) {
    waiting_.push_back({order_id, std::move(frame)});
  } else {
    send({order_id, std::move(frame)});
  }
}

void OrderQueue::answer(std::uint32_t order_id) {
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
    const Order& order = waiting_.front();
    notices.push_back(
        {order.ever_sent ? ClientNotice::Kind::result_lost : ClientNotice::Kind::order_unsent,
         order.id});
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
