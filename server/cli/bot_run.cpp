#include "server/cli/bot_run.hpp"

#include <algorithm>
#include <cstdio>
#include <limits>

#include <fmt/format.h>

#include "armor_meshes/import/text.hpp"
#include "armor_meshes/input_error.hpp"
#include "clients/cpp/tcp_network.hpp"
#include "server/bots/load_driver.hpp"
#include "server/cli/output.hpp"

namespace broadside {
namespace {

// How soon a signal is noticed.
constexpr double turn_s = 0.05;

std::optional<std::string> fault_in(const LoadReport& report) {
  if (report.closed > 0) {
    return fmt::format("{} of {} bots lost their connection: {}", report.closed, report.clients,
                       printable(report.close_cause));
  }
  if (report.joined < report.clients) {
    return fmt::format("{} of {} bots never had a seat; the server is full, or the run too short",
                       report.clients - report.joined, report.clients);
  }
  if (report.lost_events > 0) return fmt::format("{} events were lost", report.lost_events);
  return std::nullopt;
}

}  // namespace

void declare_bot_run(Options& options, BotRun& run) {
  options.number({"--seconds", "S", "How long to play; until Ctrl-C unless set"}, run.seconds, 0.1,
                 1e7);
  options.flag("--json", "End with one line of JSON: what the clients received", run.json);
}

ExitStatus run_bots(const BotRun& run, const Address& server, StopSignals& stop,
                    Client::Handler watcher) {
  TcpNetwork network;
  LoadDriver driver(network, server, run.clients, std::move(watcher));
  const double end_s =
      network.now_s() + run.seconds.value_or(std::numeric_limits<double>::infinity());
  while (network.now_s() < end_s && !stop.poll() && driver.tend()) {
    network.run_for(std::min(turn_s, end_s - network.now_s()));
  }

  const LoadReport report = driver.report();
  if (report.welcomed == 0 && !stop.poll()) {
    throw InputError(fmt::format(
        "no server answered on port {} of {}: {}; check that `broadside serve` is listening there",
        server.port, printable(server.host),
        report.closed > 0 ? printable(report.close_cause) : "the time ran out"));
  }
  const std::optional<std::string> fault = fault_in(report);
  if (fault) fmt::print(stderr, "broadside: {}\n", *fault);
  print_line(run.json ? to_json(report) : to_text(report));
  flush_output();
  return fault ? ExitStatus::failed : ExitStatus::success;
}

}  // namespace broadside
