#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "broadside/input_error.hpp"
#include "server/base/busy_time.hpp"
#include "server/base/environment.hpp"
#include "server/base/transport.hpp"
#include "server/net/connection_limiter.hpp"
#include "server/net/tls.hpp"

// The types that all of a server's ports share.
namespace broadside {

struct PortSettings {
  std::string bind = "127.0.0.1";
  std::uint16_t port = 0;  // 0 picks a free port.
  unsigned threads = 1;
  double handshake_s = 10;  // The timeout for a TLS handshake, and for each HTTP request's header.
  std::shared_ptr<BusyTime> busy = std::make_shared<BusyTime>();  // Its threads add to this.
};

// What the game port and the web port share. Everything here must outlive them.
struct GamePortContext {
  Service& service;
  ConnectionLimiter& limiter;
  Meter& meter;              // Counts the bytes received and sent, without TLS overhead.
  const Tls* tls = nullptr;  // If null, traffic is not encrypted.
};

class PortInUse : public InputError {
 public:
  using InputError::InputError;
};

// Returns whether only this machine can reach the address. Throws InputError unless it is an IP
// address.
bool is_loopback_bind(const std::string& bind);

}  // namespace broadside
