#pragma once

#include <functional>
#include <thread>
#include <vector>

#include "server/host/host.hpp"
#include "server/ops/metrics.hpp"

namespace broadside {

// Tells a host how busy its ports' threads are. It has a thread of its own, because the others may
// be the ones that are overloaded.
class SocketLoadMonitor {
 public:
  using ReadPorts = std::function<std::vector<ThreadPoolReading>()>;

  SocketLoadMonitor(ReadPorts read_ports, Host& host);

 private:
  void run(const std::stop_token& stop);

  const ReadPorts read_ports_;
  Host& host_;
  std::jthread thread_;
};

}  // namespace broadside
