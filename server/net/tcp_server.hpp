#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "server/net/port.hpp"

namespace broadside {

namespace net {
class Listener;
}

// Carries framed messages between TCP clients and a service, on threads of its own.
class TcpServer {
 public:
  // It is listening when this returns. Throws InputError.
  TcpServer(const PortSettings& settings, const GamePortContext& game, Log& log);

  // Hangs up on every client, and gives them a moment to hear why.
  ~TcpServer();

  std::uint16_t port() const;
  std::string address() const;  // Such as "127.0.0.1:7400" or "[::1]:7400".

 private:
  std::unique_ptr<net::Listener> listener_;
};

}  // namespace broadside
