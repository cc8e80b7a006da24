#pragma once

#include <memory>

#include "clients/cpp/network.hpp"

namespace broadside {

// Any number of TCP connections, served by whichever thread calls `run_for`. It must outlive them.
class TcpNetwork final : public Network {
 public:
  TcpNetwork();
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
