#pragma once

#include <optional>

#include "clients/cpp/client.hpp"
#include "server/cli/command_line.hpp"
#include "server/ops/process.hpp"

// What `bots` and `demo` have in common.
namespace broadside {

struct BotRun {
  std::uint32_t clients = 24;
  std::optional<double> seconds;
  bool json = false;
};

// Declares --seconds and --json.
void declare_bot_run(Options& options, BotRun& run);

// Plays until the time is up, a signal comes or every client is closed, and prints the report.
// It has failed if a bot never had a seat, was closed or lost an event. Throws InputError if no
// server answered.
ExitStatus run_bots(const BotRun& run, const Address& server, StopSignals& stop,
                    Client::Handler watcher = {});

}  // namespace broadside
