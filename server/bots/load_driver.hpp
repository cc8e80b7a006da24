#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "clients/cpp/client.hpp"
#include "server/bots/load_report.hpp"

namespace broadside {

// Captains, each on a connection of its own. They join any match, and another when that has ended.
class LoadDriver {
 public:
  // `watcher`, if given, gets every message of one more client, which is not in the report: a
  // spectator of the first bot's matches.
  LoadDriver(Network& network, const Address& server, std::uint32_t clients,
             Client::Handler watcher = {});
  ~LoadDriver();

  // Call it every so often, between turns of the network. False once no client is connected.
  bool tend();

  LoadReport report() const;

 private:
  class Bot;

  struct Tally {
    std::uint64_t shells_fired = 0;
    std::uint64_t plate_hits = 0;
  };

  Network& network_;
  const double began_s_;
  std::map<std::uint32_t, Tally> matches_;  // The most that any one client heard in each.
  std::uint64_t refused_orders_ = 0;
  Latencies acks_;
  std::optional<Client> spectator_;
  std::vector<std::unique_ptr<Bot>> bots_;
};

}  // namespace broadside
