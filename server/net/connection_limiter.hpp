#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

namespace broadside {

struct NetLimits {
  std::size_t connections = 10'000;
  std::size_t connections_per_address = 64;  // IPv6 counts by /64. Loopback is exempt.
  std::size_t outbox_bytes = std::size_t{1} << 20;
  double stall_s = 10;       // A client that takes no byte of a write for this long is too slow.
  double ping_after_s = 10;  // A WebSocket client that is silent for this long is sent a ping.
};

using IpAddress = std::array<std::uint8_t, 16>;  // IPv4 as IPv6 maps it: ::ffff:a.b.c.d.

bool is_loopback(const IpAddress& address);

// What a connection's address stands for, which decides whether the limit per address applies.
enum class Route {
  direct,     // The client itself. Loopback is exempt.
  forwarded,  // A client behind a proxy, or that proxy in its stead. No address is exempt.
  proxy,      // A trusted proxy that has not named its client yet. It is exempt.
};

// The limits that several ports share, and the count of their connections. Any thread may call it.
// It must outlive the servers that use it.
class ConnectionLimiter {
 public:
  // Telling a client that there is no room takes a descriptor for a moment. While this many are
  // being told, any more are closed without a word.
  static constexpr std::size_t refusals_max = 256;

  // One connection's place, for as long as it lives.
  class Slot {
   public:
    Slot(ConnectionLimiter& limiter, bool is_admitted, std::optional<IpAddress> network)
        : limiter_(limiter), is_admitted_(is_admitted), network_(network) {}
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;
    ~Slot();

    bool is_admitted() const { return is_admitted_; }  // If not, it is good only for being told so.

   private:
    ConnectionLimiter& limiter_;
    const bool is_admitted_;
    const std::optional<IpAddress> network_;
  };

  explicit ConnectionLimiter(const NetLimits& limits) : limits_(limits) {}

  // The outbox and stall limits reach open connections too. A lower count closes none of them.
  void set_limits(const NetLimits& limits);
  NetLimits limits() const;

  std::size_t connections() const;  // That were admitted.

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
