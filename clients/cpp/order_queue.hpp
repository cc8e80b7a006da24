#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "clients/cpp/client_link.hpp"

namespace broadside {

// Keeps each order until it is answered, so that it can be sent again. An order is sent at once
// unless others are waiting. A backlog is sent at a rate that the server accepts.
class OrderQueue {
 public:
  struct Pace {
    std::size_t orders = 1;
    double every_s = 0.1;
  };

  OrderQueue(Network& network, ClientLink& link) : network_(network), link_(link) {}

  // Returns a notice if the order is an aim, and replaces one that was waiting.
  [[nodiscard]] std::optional<ClientNotice> add(const v1::ClientMessage& message);
  void mark_answered(std::uint32_t order_id);
  std::size_t waiting() const { return waiting_.size(); }

  // Holds orders back from a disconnection until `release`.
  void hold();

  // Each returns a notice for each order that it gives up on.
  [[nodiscard]] std::vector<ClientNotice> release(std::uint32_t last_received_id, Pace pace);
  [[nodiscard]] std::vector<ClientNotice> end_match();

 private:
  struct Order {
    std::uint32_t id;
    std::string frame;
    std::optional<std::uint32_t> aimed_battery;
    bool ever_sent = false;
  };

  static ClientNotice give_up_notice(const Order& order);
  std::optional<ClientNotice> remove_last_aim(std::uint32_t battery);
  void send(Order order);
  void send_backlog(Pace pace);

  Network& network_;
  ClientLink& link_;
  std::deque<Order> sent_;  // Sent on this connection, and older than any that wait.
  std::deque<Order> waiting_;
  std::uint32_t last_id_ = 0;
  std::uint32_t last_stale_id_ = 0;  // Orders up to this id were meant for an earlier match.
  bool held_ = false;
  std::unique_ptr<Timer> timer_;
};

}  // namespace broadside
