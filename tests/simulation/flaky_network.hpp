#pragma once

#include <memory>
#include <vector>

#include "broadside/network.hpp"
#include "tests/server/host/fakes.hpp"

namespace broadside::test {

// Connections between clients and a service in simulated time. Bytes are delayed and arrive in
// pieces of any size, and a connection can stall or drop.
class FlakyNetwork final : public Network {
 public:
  FlakyNetwork(FakeWorld& world, Random& random) : world_(world), random_(random) {}

  double now_s() const override { return to_seconds(world_.now().time_since_epoch()); }
  std::unique_ptr<Stream> connect(const Address& address, Stream::Reader& reader) override;
  std::unique_ptr<Timer> call_at(double time_s, std::function<void()> call) override;
  double random_share() override { return random_.uniform(); }

  void listen(Service& service) { service_ = &service; }

  // Simulates a crash of the server. The service is not called again, not even to disconnect.
  void kill_service();

  // Each affects one connection. A drop loses the bytes in transit, and either end may never
  // notice.
  void drop_one();
  void stall_one(double seconds);

 private:
  class Pipe;

  std::shared_ptr<Pipe> any_pipe();

  FakeWorld& world_;
  Random& random_;
  Service* service_ = nullptr;
  std::vector<std::shared_ptr<Pipe>> pipes_;
};

}  // namespace broadside::test
