#pragma once

#include <memory>

#include "server/base/environment.hpp"
#include "server/base/transport.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/host/settings.hpp"

namespace broadside {

struct HostStatus {
  std::size_t clients = 0;
  std::size_t matches = 0;         // Running matches.
  std::size_t shells = 0;          // Shells in flight.
  std::size_t matches_ending = 0;  // Matches whose ending is still being recorded or sent.
  std::uint64_t matches_begun = 0;
  std::uint64_t matches_ended = 0;  // Includes recovered matches.
  // The share of their time that the tick threads need, or a port's threads, or both of the cores:
  // whichever is highest.
  double load_share = 0;
  bool is_ticking = false;  // The tick threads respond, and no match has stalled.
  bool is_draining = false;
  bool is_full = false;  // No more matches may begin.
};

// How busy the threads that serve sockets have been in the last few seconds.
struct SocketLoad {
  double threads = 0;        // The threads' worth of time that they worked, together.
  double busiest_share = 0;  // The share of their time that the busiest port's threads worked.
};

// The server without its sockets and threads. It takes messages and time, and produces bytes. It is
// thread-safe.
//
// Before destroying it, stop the tick executor and finish with every Receiver.
class Host final : public Service {
 public:
  // If there is a journal, this recovers its unfinished matches before returning.
  Host(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog,
       Environment environment);
  ~Host() override;

  std::shared_ptr<Receiver> connect(std::shared_ptr<Link> link, PeerInfo remote) override;

  // Applies the settings and catalog to new matches, and the limits to all clients. Running matches
  // keep their content, settings and per-match limits.
  void reload(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog);

  // Refuses new matches, and saves and drops each match once it has no player or director.
  void drain();

  // Drains, and saves and drops every match now. A stepped match first finishes its current order.
  // The work is done when `status` shows no running or ending match.
  void save_all();

  void report_socket_load(SocketLoad load);

  HostStatus status() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
