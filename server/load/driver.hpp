#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "server/load/bot.hpp"
#include "server/load/script.hpp"

namespace broadside {

struct LoadPlan {
  std::uint32_t clients = 24;
  double ramp_s = 0;  // The bots connect evenly over this time; with a script, a copy at a time.

  // With one the bots replay it, in as many copies as they fill. Without, they are captains.
  std::shared_ptr<const LoadScript> script{};
  bool repeats = false;  // Whether a copy that has ended is played again.
};

// Bots, each on a connection of its own.
class LoadDriver {
 public:
  // `watcher`, if given, gets every message of one more client, which is not in the report: a
  // spectator of the first captain's matches.
  LoadDriver(Network& network, LoadTarget target, LoadPlan plan, Client::Handler watcher = {});

  // Call it every so often, between turns of the network. False once no bot has more to do.
  // Throws ReplayRefused.
  bool update();

  LoadReport report() const;

 private:
  void launch_those_due();

  const LoadPlan plan_;
  const double began_s_;
  LoadRun run_;
  std::optional<Client> spectator_;
  std::vector<std::unique_ptr<BotGroup>> groups_;
};

}  // namespace broadside
