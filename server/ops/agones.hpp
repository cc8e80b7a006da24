#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>

#include "server/base/environment.hpp"
#include "server/host/host.hpp"

namespace broadside {

struct AgonesSettings {
  std::uint16_t port = 0;  // The sidecar's, on loopback: AGONES_SDK_HTTP_PORT.

  // A room that was allocated is given back if no match has begun in it after this long.
  std::chrono::milliseconds claim_timeout{60'000};

  // Between reports of health, and between tries at a sidecar that does not answer.
  std::chrono::milliseconds period{2'000};
};

// Speaks for the server to its Agones sidecar, on a thread of its own. Make it once the server
// listens and before any client is served; the sidecar need not be there yet.
class Agones {
 public:
  // Both functions are called on its thread, until it has been destroyed. `begin_draining` is
  // called at most once, when the Fleet wants this server gone, and must not wait for the end.
  Agones(const AgonesSettings& settings, std::function<HostStatus()> status,
         std::function<void()> begin_draining, Log& log);

  // Tells the sidecar that the server has shut down, which takes a few seconds at worst.
  ~Agones();

  // Has the allocator send no more matches here. Any thread may call it, and it never waits.
  void stop_accepting();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
