#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "broadside/network.hpp"

namespace broadside {

// A server must show a certificate for the name or the IP address that it was dialed by.
struct ClientTls {
  std::filesystem::path ca_file;  // PEM: whom to trust. If it is empty, the system's roots.
};

// Any number of TCP connections, served by whichever thread calls `run_for`. It must outlive them.
class TcpNetwork final : public Network {
 public:
  // Throws std::runtime_error if it cannot read whom to trust.
  explicit TcpNetwork(const std::optional<ClientTls>& tls = std::nullopt);
  ~TcpNetwork() override;

  double now_s() const override;
  std::unique_ptr<Stream> connect(const Address& address, Stream::Reader& reader) override;
  std::unique_ptr<Timer> call_at(double time_s, std::function<void()> call) override;
  double random_share() override;

  // Moves bytes, and calls readers and timers, for this long. With 0 it does only what is ready, as
  // a game would once a frame.
  void run_for(double seconds);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace broadside
