#include "server/cli/bot_run.hpp"

#include <algorithm>
#include <cstdio>
#include <limits>

#include <fmt/format.h>
#include <unistd.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/cli/output/output.hpp"
#include "server/load/replay.hpp"

namespace broadside {
namespace {

// The interval at which signals are polled.
constexpr double poll_s = 0.05;

// At the end, a disconnected bot gets this long to resume before it counts as closed.
constexpr double grace_s = 3;

// Shows progress on standard error. A terminal gets one line that is rewritten each second, and
// anything else gets a new line every 5 s.
class Progress {
 public:
  explicit Progress(double now_s) : began_s_(now_s), shown_s_(now_s) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  ~Progress() {
    if (on_terminal_) std::fputs("\r\x1b[K", stderr);
  }

  void show_if_due(const LoadDriver& driver, double now_s) {
    if (now_s - shown_s_ < (on_terminal_ ? 1 : 5)) return;
    shown_s_ = now_s;
    const std::string line = to_progress(driver.report(), now_s - began_s_);
    std::fprintf(stderr, on_terminal_ ? "\r%s\x1b[K" : "%s\n", line.c_str());
  }

 private:
  const bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  const double began_s_;
  double shown_s_;
};

TcpNetwork open_network(const BotRun& run) {
  try {
    return TcpNetwork(run.tls, run.transport);
  } catch (const std::runtime_error& error) {
    throw InputError(printable(error.what()));
  }
}

void play(LoadDriver& driver, TcpNetwork& network, double seconds, StopSignals& stop,
          bool shows_progress) {
  std::optional<Progress> progress;
  if (shows_progress) progress.emplace(network.now_s());
  const double end_s = network.now_s() + seconds;
  try {
    while (network.now_s() < end_s && !stop.poll() && driver.update()) {
      network.run_for(std::min(poll_s, end_s - network.now_s()));
      if (progress) progress->show_if_due(driver, network.now_s());
    }
  } catch (const ReplayRefused& refusal) {
    throw InputError(printable(refusal.what()));
  }
  const double give_up_s = network.now_s() + grace_s;
  while (network.now_s() < give_up_s && !stop.poll() && driver.report().away > 0) {
    network.run_for(poll_s);
  }
}

}  // namespace

void declare_bot_run(Options& options, BotRun& run) {
  options.number({"--seconds", "S", "How long to play; until Ctrl-C unless set"}, run.seconds, 0.1,
                 1e7);
  options.flag("--json", "End with one line of JSON: what the clients received", run.json);
}

ExitStatus run_bots(const BotRun& run, const LoadTarget& target, StopSignals& stop,
                    Client::Handler watcher) {
  const bool shows_progress = !watcher;
  TcpNetwork network = open_network(run);
  LoadDriver driver(network, target, run.plan, std::move(watcher));
  play(driver, network, run.seconds.value_or(std::numeric_limits<double>::infinity()), stop,
       shows_progress);

  const LoadReport report = driver.report();
  if (report.welcomed == 0 && !stop.poll()) {
    throw InputError(fmt::format(
        "no server answered with a welcome on port {} of {}: {}; check that `broadside serve` is "
        "listening there, and whether it wants TLS or a secret",
        target.server.port, printable(target.server.host),
        report.closed > 0 ? printable(report.close_cause) : "the time ran out"));
  }
  const std::vector<std::string> faults = faults_in(report, run.thresholds);
  for (const std::string& fault : faults) fmt::print(stderr, "broadside: {}\n", printable(fault));
  print_line(run.json ? to_json(report) : to_text(report));
  flush_output();
  return faults.empty() ? ExitStatus::success : ExitStatus::failed;
}

}  // namespace broadside
