#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "broadside/network.hpp"

namespace broadside {

// TLS settings. The server's certificate must match the name or IP address in its Address.
struct ClientTls {
  std::filesystem::path ca_file;  // Trusted certificates in PEM. If empty, the system's roots.
};

enum class ClientTransport {
  tcp,        // To the server's game port.
  websocket,  // To `/ws` on its web port.
};

// Any number of TCP connections, served by whichever thread calls `run_for`. It must outlive them.
class TcpNetwork final : public Network {
 public:
  // Throws std::runtime_error if it cannot read the trusted certificates.
  explicit TcpNetwork(const std::optional<ClientTls>& tls = std::nullopt,
                      ClientTransport transport = ClientTransport::tcp);
  ~TcpNetwork() override;

  double now_s() const override;
  std::unique_ptr<Stream> connect(const Address& address, Stream::Reader& reader) override;
  std::unique_ptr<Timer> call_at(double time_s, std::function<void()> call) override;
  double random_share() override;

  // Does I/O, and calls readers and timers, for this long. With 0 it does only what is ready, which
  // suits one call in each frame of a game.
  void run_for(double seconds);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
