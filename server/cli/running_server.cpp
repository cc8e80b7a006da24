#include "server/cli/running_server.hpp"

#include <thread>

#include <fmt/format.h>

#include "server/base/system_clock.hpp"
#include "server/cli/viewer_files.hpp"
#include "server/journal/journal.hpp"
#include "server/journal/real_disk.hpp"
#include "server/net/task_pool.hpp"
#include "server/ops/admin.hpp"
#include "server/ops/metrics.hpp"
#include "server/ops/process.hpp"

namespace broadside {
namespace {

// For the ticks, and then again for the disk. Either needs a small part of it, unless it is stuck.
constexpr double saving_max_s = 10;
constexpr std::chrono::milliseconds saving_poll{5};

std::unique_ptr<Disk> open_disk(const Config& config) {
  try {
    return config.data_dir ? open_data_dir(*config.data_dir) : nullptr;
  } catch (const InputError& error) {
    config.refuse("data_dir", error.what());
  }
}

std::unique_ptr<Tls> open_tls(const std::optional<TlsFiles>& files) {
  return files ? std::make_unique<Tls>(*files) : nullptr;
}

template <class Listen>
auto open_port(const Config& config, std::string_view key, HttpSettings settings, BusyPort if_busy,
               const Listen& listen) {
  try {
    return listen(settings);
  } catch (const PortInUse& error) {
    if (if_busy == BusyPort::refuse) config.refuse(key, fmt::format("{} ({})", error.what(), key));
  }
  settings.listen.port = 0;
  return listen(settings);
}

HttpResponse response_of(AdminPage page) {
  return {page.status, std::string(page.content_type), std::move(page.body)};
}

}  // namespace

// All but the ports. It is whole or not at all, so that a busy port too stops it in order.
struct RunningServer::Core {
  Core(const ServerSetup& setup, ServerLog& server_log)
      : log(server_log),
        disk(open_disk(setup.config)),
        tls(open_tls(setup.tls_files())),
        gate(setup.net_limits()),
        ticks(setup.host.tick_threads),
        journal(disk ? std::make_unique<Journal>(
                           Journal::Surroundings{*disk, writer, chores, clock, log, metrics},
                           setup.config.retention)
                     : nullptr),
        host(setup.host, setup.catalog,
             {clock, ticks, workers, log, metrics, entropy, journal.get()}) {}

  // The pools stop before the host and the journal go, whose parts their tasks refer to.
  ~Core() {
    for (TaskPool* pool : {&ticks, &workers, &writer, &chores}) pool->stop();
  }

  Readings readings() const {
    return {host.status(), journal ? journal->unrecorded_matches() : 0, log.lines_dropped()};
  }

  Stop save() {
    host.save_all();
    const Instant deadline = clock.now() + from_seconds(saving_max_s);
    while (host.status().matches > 0) {
      if (clock.now() > deadline) return Stop::stuck;
      std::this_thread::sleep_for(saving_poll);
    }
    if (!journal) return Stop::clean;
    journal->retry_results();
    if (!journal->wait_until_idle(saving_max_s)) return Stop::stuck;
    return journal->is_incomplete() ? Stop::not_all_written : Stop::clean;
  }

  ServerLog& log;
  SystemClock clock;
  SystemEntropy entropy;
  Metrics metrics;
  std::unique_ptr<Disk> disk;
  std::unique_ptr<Tls> tls;
  Gate gate;
  TaskPool ticks;
  TaskPool workers{1};
  TaskPool writer{1};
  TaskPool chores{1};
  std::unique_ptr<Journal> journal;
  Host host;
};

RunningServer::RunningServer(const ServerSetup& setup, ServerLog& log, BusyPort if_busy)
    : core_(std::make_unique<Core>(setup, log)) {
  const Config& config = setup.config;
  const GameAccess access{core_->host, core_->gate, core_->metrics, core_->tls.get()};
  const auto open = [&](std::string_view key, const PortConfig& port, const auto& listen) {
    return open_port(config, key, setup.port_settings(port), if_busy, listen);
  };
  game_ = open("network.port", config.game, [&](const HttpSettings& settings) {
    return std::make_unique<TcpServer>(settings.listen, access, log);
  });
  web_ = open("web.port", config.web, [&](const HttpSettings& settings) {
    const auto answer = std::bind_front(answer_with_viewer, config.content.bundled_dir);
    return std::make_unique<HttpServer>(settings, answer, access, log);
  });
  admin_ = open("admin.port", config.admin, [&](HttpSettings settings) {
    settings.listen.threads = 1;
    const auto answer = [this](const HttpRequest& request) { return answer_admin(request); };
    return std::make_unique<HttpServer>(settings, answer, log);
  });
}

RunningServer::~RunningServer() = default;

Host& RunningServer::host() { return core_->host; }

void RunningServer::reload(const ServerSetup& setup) {
  if (const auto files = setup.tls_files()) core_->tls->reload(*files);
  core_->gate.set_limits(setup.net_limits());
  core_->host.reload(setup.host, setup.catalog);
}

void RunningServer::note_reload(bool was_good) { core_->metrics.note_reload(was_good); }

void RunningServer::tend() {
  if (core_->journal) core_->journal->retry_results();
}

// Each port gives its clients a moment to hear why it closes, so both do that at once.
RunningServer::Stop RunningServer::stop() {
  const Stop outcome = core_->save();
  const std::jthread closing_web([this] { web_.reset(); });
  game_.reset();
  return outcome;
}

HttpResponse RunningServer::answer_admin(const HttpRequest& request) const {
  constexpr std::string_view one_result = "/results/";
  const std::string_view path = request.path;
  if (path == "/healthz") return response_of(health_page(core_->host.status()));
  if (path == "/readyz") return response_of(readiness_page(core_->host.status()));
  if (path == "/metrics") {
    return {200, "text/plain; version=0.0.4; charset=utf-8",
            core_->metrics.page(core_->readings())};
  }
  if (path == "/results") {
    const auto given = [&](const char* name) -> std::optional<std::string_view> {
      const auto found = request.query.find(name);
      if (found == request.query.end()) return std::nullopt;
      return found->second;
    };
    return response_of(
        latest_results_page(core_->disk.get(), given("count"), given("before_match_id")));
  }
  if (path.starts_with(one_result)) {
    return response_of(result_page(core_->disk.get(), path.substr(one_result.size())));
  }
  return {.status = path == "/" ? 200U : 404U,
          .body = "there are /healthz, /readyz, /metrics, /results and /results/ID\n"};
}

}  // namespace broadside
