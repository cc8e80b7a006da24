#pragma once

#include <memory>

#include "server/host/host.hpp"
#include "server/net/task_pool.hpp"
#include "server/net/tcp_server.hpp"
#include "server/ops/config.hpp"

namespace broadside {

// The parts of a server, put together and listening. Destroying it stops it and tells the clients.
class RunningServer {
 public:
  // Throws InputError, before it listens.
  RunningServer(const Config& config, const std::shared_ptr<const Catalog>& catalog, Log& log);
  ~RunningServer();

  const TcpServer& tcp() const { return tcp_; }

 private:
  SystemClock clock_;
  TaskPool pool_;
  TaskPool workers_{1};
  Host host_;
  TcpServer tcp_;
};

}  // namespace broadside
