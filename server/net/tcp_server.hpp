#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "server/net/port.hpp"

namespace broadside {

namespace net {
class Listener;
}

// Carries framed messages between TCP clients and a service, on its own threads.
class TcpServer {
 public:
  // Starts listening. Throws InputError.
  TcpServer(const PortSettings& settings, const GamePortContext& game, Log& log);

  // Closes every client, and waits briefly for them to read the reason.
  ~TcpServer();

  std::uint16_t port() const;
  std::string address() const;  // Such as "127.0.0.1:7400" or "[::1]:7400".

 private:
  std::unique_ptr<net::Listener> listener_;
};

}  // namespace broadside
