#pragma once

#include <memory>

#include "server/base/environment.hpp"
#include "server/base/transport.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/host/settings.hpp"

namespace broadside {

struct HostStatus {
  std::size_t clients = 0;
  std::size_t matches = 0;         // That are running.
  std::size_t shells = 0;          // In flight.
  std::size_t matches_ending = 0;  // That have ended, and have yet to record and tell it.
  std::uint64_t matches_begun = 0;
  std::uint64_t matches_ended = 0;  // Of those that were begun or recovered.
  double load_share = 0;            // Of the tick threads' time, what the running matches need.
  bool is_ticking = false;  // The tick threads answer, and no match has stood still for seconds.
  bool is_draining = false;
  bool is_full = false;  // No more matches may begin.
};

// The whole server but for its sockets and threads: messages and time in, bytes out. Any thread may
// call it.
//
// Before it is destroyed, the executor of ticks must have stopped and every inlet must be out of
// use.
class Host final : public Service {
 public:
  // With a journal, it takes up the unfinished matches there before it returns.
  Host(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog,
       Environment environment);
  ~Host() override;

  std::shared_ptr<Receiver> connect(std::shared_ptr<Link> link, PeerInfo remote) override;

  // Matches that begin from now on have these, and every client has the limits. Running matches
  // keep their content, their settings and the limits on what they hold.
  void reload(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog);

  // No match begins from now on, and each is saved and dropped once it has no player or director.
  void drain();

  // Drains, and has every match saved and dropped at once, or as soon as the ticks of a stepped
  // match's order have run. It is done when none is running or ending.
  void save_all();

  HostStatus status() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
