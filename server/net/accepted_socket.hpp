#pragma once

#include <algorithm>
#include <exception>
#include <memory>
#include <optional>
#include <string>

#include "server/net/connection_limiter.hpp"
#include "server/net/stream.hpp"

namespace broadside::net {

// How long a closing client has to read the reason.
inline constexpr std::chrono::seconds linger{2};

// An exception in a coroutine is a bug, and must not be swallowed.
inline void rethrow(const std::exception_ptr& exception) {
  if (exception) std::rethrow_exception(exception);
}

inline std::string to_text(const tcp::endpoint& endpoint) {
  const std::string host = endpoint.address().to_string();
  return (endpoint.address().is_v6() ? "[" + host + "]" : host) + ":" +
         std::to_string(endpoint.port());
}

inline std::string to_text(const IpAddress& bytes) {
  const asio::ip::address_v6 address(bytes);
  if (!address.is_v4_mapped()) return address.to_string();
  return asio::ip::make_address_v4(asio::ip::v4_mapped, address).to_string();
}

inline IpAddress ip_of(const tcp::endpoint& endpoint) {
  const asio::ip::address address = endpoint.address();
  if (address.is_v6()) return address.to_v6().to_bytes();
  return asio::ip::make_address_v6(asio::ip::v4_mapped, address.to_v4()).to_bytes();
}

inline tcp::endpoint local_endpoint_of(const tcp::socket& socket) {
  error_code ignored;
  return socket.local_endpoint(ignored);
}

class Connection;

// One accepted socket, for any protocol. Only one thread uses it.
struct AcceptedSocket {
  AcceptedSocket(std::unique_ptr<ConnectionLimiter::Slot> its_slot, tcp::endpoint its_peer,
                 tcp::socket socket, Meter& meter)
      : slot(std::move(its_slot)),
        peer(std::move(its_peer)),
        local(local_endpoint_of(socket)),
        stream(std::move(socket), meter) {}

  std::unique_ptr<ConnectionLimiter::Slot> slot;
  tcp::endpoint peer;
  tcp::endpoint local;
  Stream stream;
  Instant deadline = Instant::max();       // The stream is closed at this time.
  Connection* connection = nullptr;        // Set while the socket carries the game protocol.
  std::optional<IpAddress> forwarded_for;  // The client's address, if its request came by a proxy.

  bool is_on_loopback() const { return !forwarded_for && is_loopback(ip_of(peer)); }

  std::string address() const {
    return forwarded_for ? to_text(*forwarded_for) + " through " + to_text(peer) : to_text(peer);
  }

  void set_timeout(Instant::duration span) { deadline = std::chrono::steady_clock::now() + span; }

  void shorten_timeout(Instant::duration span) {
    deadline = std::min(deadline, std::chrono::steady_clock::now() + span);
  }
};

}  // namespace broadside::net
