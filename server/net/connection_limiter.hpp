#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "server/base/transport.hpp"

namespace broadside {

struct NetLimits {
  std::size_t connections = 10'000;
  std::size_t connections_per_address = 64;  // IPv6 counts by /64. Loopback is exempt.
  std::size_t outbox_bytes = std::size_t{1} << 20;
  double stall_s = 10;       // A client whose write makes no progress for this long is too slow.
  double ping_after_s = 10;  // A WebSocket client that is silent for this long is sent a ping.
};

bool is_loopback(const IpAddress& address);

// What a connection's address stands for, which decides whether the limit per address applies.
enum class Route {
  direct,  // The client itself. Loopback is exempt.
  // A client behind a proxy, or the proxy if the client is unknown. No address is exempt.
  forwarded,
  proxy,  // A trusted proxy that has not named its client yet. It is exempt.
};

// Counts the connections of several ports against shared limits. It is thread-safe, and must
// outlive the servers that use it.
class ConnectionLimiter {
 public:
  // Sending a refusal briefly takes a descriptor. While this many refusals are in progress, further
  // connections are closed with no message.
  static constexpr std::size_t refusals_max = 256;

  // Counts one connection until it is destroyed.
  class Slot {
   public:
    Slot(ConnectionLimiter& limiter, bool is_admitted, std::optional<IpAddress> network)
        : limiter_(limiter), is_admitted_(is_admitted), network_(network) {}
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;
    ~Slot();

    // If not, the connection may only be sent a refusal.
    bool is_admitted() const { return is_admitted_; }
    const std::optional<IpAddress>& network() const { return network_; }  // None if it is exempt.

   private:
    ConnectionLimiter& limiter_;
    const bool is_admitted_;
    const std::optional<IpAddress> network_;
  };

  explicit ConnectionLimiter(const NetLimits& limits) : limits_(limits) {}

  // The outbox and stall limits also apply to open connections. Lowering a count closes none.
  void set_limits(const NetLimits& limits);
  NetLimits limits() const;

  std::size_t connections() const;  // Counts only admitted connections.

  // Returns null past `refusals_max`.
  std::unique_ptr<Slot> enter(const IpAddress& address, Route route = Route::direct);

 private:
  mutable std::mutex mutex_;
  NetLimits limits_;
  std::size_t connections_ = 0;
  std::size_t refusals_ = 0;
  std::map<IpAddress, std::size_t> by_network_;
};

}  // namespace broadside
