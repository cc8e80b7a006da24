#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>

#include "server/base/environment.hpp"
#include "server/host/host.hpp"

namespace broadside {

struct AgonesSettings {
  std::uint16_t port = 0;  // The sidecar's loopback port, from AGONES_SDK_HTTP_PORT.

  // An allocated room is released if no match has begun in it after this long.
  std::chrono::milliseconds claim_timeout{60'000};

  // The interval between health reports, and between retries of an unreachable sidecar.
  std::chrono::milliseconds period{2'000};
};

// Reports the server's state to its Agones sidecar, on its own thread. Construct it after the
// server listens and before any client is served. The sidecar may start later.
class Agones {
 public:
  // Both functions are called on that thread, until this object is destroyed. `begin_draining` is
  // called at most once, when the Fleet retires this server, and must not block.
  Agones(const AgonesSettings& settings, std::function<HostStatus()> status,
         std::function<void()> begin_draining, Log& log);

  // Tells the sidecar that the server has shut down, which takes at most a few seconds.
  ~Agones();

  // Stops further allocations to this server. It is thread-safe and never blocks.
  void stop_accepting();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
