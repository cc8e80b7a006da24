#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "armor_meshes/input_error.hpp"
#include "server/base/environment.hpp"
#include "server/host/transport.hpp"

namespace broadside {

struct TcpSettings {
  std::string bind = "127.0.0.1";
  std::uint16_t port = 0;  // 0 takes a free one.
  unsigned threads = 1;
  std::size_t outbox_bytes = 0;
  double stall_s = 0;  // A client that takes no byte of a write for this long is too slow.
};

class PortInUse : public InputError {
 public:
  using InputError::InputError;
};

// Carries framed messages between TCP clients and a service, on threads of its own.
class TcpServer {
 public:
  // It is listening when this returns. Throws InputError.
  TcpServer(const TcpSettings& settings, Service& service, Log& log);

  // Hangs up on every client, and gives them a moment to hear why.
  ~TcpServer();  // NOLINT(bugprone-exception-escape)

  std::uint16_t port() const;
  std::string address() const;  // Such as "127.0.0.1:7400" or "[::1]:7400".

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace broadside
