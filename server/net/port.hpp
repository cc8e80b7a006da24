#pragma once

#include <cstdint>
#include <string>

#include "broadside/input_error.hpp"
#include "server/base/environment.hpp"
#include "server/base/transport.hpp"
#include "server/net/connection_limiter.hpp"
#include "server/net/tls.hpp"

// What all of a server's ports have in common.
namespace broadside {

struct PortSettings {
  std::string bind = "127.0.0.1";
  std::uint16_t port = 0;  // 0 takes a free one.
  unsigned threads = 1;
  double handshake_s = 10;  // For TLS, and for the head of each HTTP request.
};

// What the game port and the web port share. All of it must outlive them.
struct GamePortContext {
  Service& service;
  ConnectionLimiter& limiter;
  Meter& meter;              // Is told the bytes received and sent, less those that TLS adds.
  const Tls* tls = nullptr;  // Without it, bytes travel in the clear.
};

class PortInUse : public InputError {
 public:
  using InputError::InputError;
};

// Whether only this machine can reach it. Throws InputError if it is no IP address.
bool is_loopback_bind(const std::string& bind);

}  // namespace broadside
