#pragma once

#include <memory>

#include "server/cli/serving/server_setup.hpp"
#include "server/cli/serving/socket_load_monitor.hpp"
#include "server/host/host.hpp"
#include "server/net/http_server.hpp"
#include "server/net/tcp_server.hpp"
#include "server/ops/server_log.hpp"

namespace broadside {

enum class BusyPort { refuse, take_a_free_one };

// A complete, listening server. Destroying it stops it and notifies the clients.
class RunningServer {
 public:
  // Recovers the matches in the data directory before it listens. Throws InputError.
  RunningServer(const ServerSetup& setup, ServerLog& log, BusyPort if_busy = BusyPort::refuse);
  ~RunningServer();

  const TcpServer& game() const { return *game_; }
  const HttpServer& web() const { return *web_; }
  const HttpServer& admin() const { return *admin_; }

  Host& host();

  // If it throws InputError, nothing has changed.
  void reload(const ServerSetup& setup);
  void record_reload(bool was_good);

  // Whether it has no match left, and no result that waits for `results.url`.
  bool is_empty() const;

  // After `stuck`, destroying the server may block forever.
  enum class Stop { clean, not_all_written, not_all_sent, stuck };

  // Saves every match, waits for the disk, tells the clients, and sends the last results.
  Stop stop();

 private:
  struct Impl;

  HttpResponse answer_admin(const HttpRequest& request) const;

  std::unique_ptr<Impl> impl_;
  std::unique_ptr<HttpServer> admin_;
  std::unique_ptr<HttpServer> web_;
  std::unique_ptr<TcpServer> game_;
  std::optional<SocketLoadMonitor> socket_load_monitor_;
};

}  // namespace broadside
