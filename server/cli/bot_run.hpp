#pragma once

#include <optional>

#include "broadside/tcp_network.hpp"
#include "server/cli/command_line.hpp"
#include "server/load/driver.hpp"
#include "server/ops/process.hpp"

// What `bots` and `demo` have in common.
namespace broadside {

struct BotRun {
  LoadPlan plan;
  LoadThresholds thresholds;
  std::optional<ClientTls> tls;
  ClientTransport transport = ClientTransport::tcp;
  std::optional<double> seconds;
  bool json = false;
};

// Declares --seconds and --json.
void declare_bot_run(Options& options, BotRun& run);

// Plays until the time is up, a signal comes or every bot is done, and prints the report. With no
// watcher, it shows progress. It fails if `faults_in` finds a fault. Throws InputError if no bot
// was welcomed.
ExitStatus run_bots(const BotRun& run, const LoadTarget& target, StopSignals& stop,
                    Client::Handler watcher = {});

}  // namespace broadside
