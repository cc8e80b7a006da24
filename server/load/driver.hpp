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
  // Bots connect evenly over this time. With a script, each match copy connects together.
  double ramp_s = 0;
  // How often each AI bot aims, as a player's mouse does. With 0 it aims only when it needs to.
  double aim_hz = 0;

  // If it is set, the bots replay it in as many match copies as they fill. Otherwise they are AI
  // bots.
  std::shared_ptr<const LoadScript> script{};
  bool repeats = false;  // Whether a copy that has ended is played again.
};

// Runs a load test, with one connection for each bot.
class LoadDriver {
 public:
  // If `watcher` is given, it gets every message of an extra client that spectates the first AI
  // bot's matches. That client is not in the report.
  LoadDriver(Network& network, LoadTarget target, LoadPlan plan, Client::Handler watcher = {});

  // Call it regularly, between turns of the network. Returns false once all bots have finished.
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
