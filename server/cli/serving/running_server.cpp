#include "server/cli/serving/running_server.hpp"

#include <thread>

#include <fmt/format.h>

#include "server/base/system_clock.hpp"
#include "server/cli/serving/result_poster.hpp"
#include "server/cli/serving/state_dir.hpp"
#include "server/cli/serving/viewer_files.hpp"
#include "server/journal/disk/real_disk.hpp"
#include "server/journal/journal.hpp"
#include "server/journal/write/result_sender.hpp"
#include "server/net/task_pool.hpp"
#include "server/ops/admin.hpp"
#include "server/ops/metrics.hpp"
#include "server/ops/process.hpp"

namespace broadside {
namespace {

// A stopping server gives up once it has seen no progress for this long: from its ticks or disk,
// and from the receiver of its results.
constexpr double saving_stall_s = 10;
constexpr double sending_stall_s = 4;

constexpr std::chrono::seconds maintenance_interval{1};

// Returns true when the work is done, or false if `progress` has not changed for `stall_s`.
bool wait_while_it_progresses(double stall_s, const auto& is_done, const auto& progress) {
  auto last = progress();
  Instant deadline = Instant::clock::now() + from_seconds(stall_s);
  while (!is_done()) {
    if (const auto now = progress(); std::exchange(last, now) != now) {
      deadline = Instant::clock::now() + from_seconds(stall_s);
    }
    if (Instant::clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

std::unique_ptr<Disk> open_disk(const ServerSetup& setup, Log& log) {
  const Config& config = setup.config;
  if (setup.state_dir) return open_state_dir(*setup.state_dir, config, log);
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

}  // namespace

// Holds everything but the ports. It is constructed first, so that its destructor also runs when a
// port fails to open.
struct RunningServer::Impl {
  Impl(const ServerSetup& setup, ServerLog& server_log)
      : log(server_log),
        disk(open_disk(setup, log)),
        keeps_results(setup.config.data_dir.has_value()),
        game_port(setup.port_settings(setup.config.game)),
        web_port(setup.port_settings(setup.config.web)),
        tls(open_tls(setup.tls_files())),
        limiter(setup.net_limits()),
        ticks(setup.host.tick_threads),
        poster(setup.config.results_url.empty()
                   ? nullptr
                   : std::make_unique<ResultPoster>(setup.config.results_url, setup.host.secret)),
        results(poster ? std::make_unique<ResultSender>(
                             ResultSender::Dependencies{disk.get(), sending, clock, log, metrics},
                             std::bind_front(&ResultPoster::post, poster.get()))
                       : nullptr),
        journal(disk ? std::make_unique<Journal>(
                           Journal::Dependencies{*disk, writer, background, clock, log, metrics,
                                                 results.get()},
                           setup.config.data_dir ? setup.config.retention
                                                 : Retention{.keeps_finished = false})
                     : nullptr),
        host(setup.host, setup.catalog,
             {clock, ticks, workers, log, metrics, entropy, journal.get(), results.get(),
              &slow_workers}) {
    if (journal) schedule_maintenance();
  }

  // The pools must stop first, because their tasks refer to the host and the journal.
  ~Impl() {
    if (poster) poster->cancel();
    for (TaskPool* pool : {&ticks, &workers, &slow_workers, &writer, &background, &sending})
      pool->stop();
  }

  void schedule_maintenance() {
    ticks.run_at(clock.now() + maintenance_interval, [this] {
      if (!runs_maintenance) return;
      journal->run_maintenance();
      schedule_maintenance();
    });
  }

  std::vector<ThreadPoolReading> read_ports() const {
    return {{"game_port", game_port.listen.threads, game_port.listen.busy->total_s()},
            {"web_port", web_port.listen.threads, web_port.listen.busy->total_s()}};
  }

  std::vector<ThreadPoolReading> read_pools() const {
    std::vector<ThreadPoolReading> pools = read_ports();
    for (const auto& [name, pool] : {std::pair{"ticks", &ticks},
                                     {"quick_queries", &workers},
                                     {"slow_queries", &slow_workers},
                                     {"recording", &writer},
                                     {"background", &background}}) {
      pools.push_back({name, pool->thread_count(), pool->busy_s()});
    }
    return pools;
  }

  Readings readings() const {
    return {host.status(),       journal ? journal->unrecorded_matches() : 0,
            log.lines_dropped(), journal ? journal->unwritten_results() : 0,
            unsent_results(),    read_pools()};
  }

  std::size_t unsent_results() const { return results ? results->waiting() : 0; }

  std::size_t matches_left() const {
    const HostStatus status = host.status();
    return status.matches + status.matches_ending;
  }

  Stop save() {
    host.save_all();
    const bool are_saved = wait_while_it_progresses(
        saving_stall_s, [&] { return matches_left() == 0; },
        [&] { return std::pair(matches_left(), metrics.total(Counter::ticks)); });
    if (!are_saved) return Stop::stuck;
    if (!journal) return Stop::clean;
    // Periodic maintenance would count as progress, so it stops. It runs once more after the queued
    // work.
    runs_maintenance = false;
    if (!journal->wait_until_idle(saving_stall_s)) return Stop::stuck;
    journal->run_maintenance();
    if (!journal->wait_until_idle(saving_stall_s)) return Stop::stuck;
    return journal->is_incomplete() ? Stop::not_all_written : Stop::clean;
  }

  void send_last_results() const {
    results->begin_stopping();
    wait_while_it_progresses(
        sending_stall_s, [&] { return unsent_results() == 0; }, [&] { return unsent_results(); });
  }

  ServerLog& log;
  SystemClock clock;
  SystemEntropy entropy;
  Metrics metrics;
  std::unique_ptr<Disk> disk;
  const bool keeps_results;
  const HttpSettings game_port;
  const HttpSettings web_port;
  std::unique_ptr<Tls> tls;
  ConnectionLimiter limiter;
  TaskPool ticks;
  TaskPool workers{1};
  TaskPool slow_workers{1};
  TaskPool writer{1};
  TaskPool background{2};
  TaskPool sending{1};
  std::atomic<bool> runs_maintenance = true;
  std::unique_ptr<ResultPoster> poster;
  std::unique_ptr<ResultSender> results;
  std::unique_ptr<Journal> journal;
  Host host;
};

RunningServer::RunningServer(const ServerSetup& setup, ServerLog& log, BusyPort if_busy)
    : impl_(std::make_unique<Impl>(setup, log)) {
  const Config& config = setup.config;
  const GamePortContext access{impl_->host, impl_->limiter, impl_->metrics, impl_->tls.get()};
  const auto open = [&](std::string_view key, const HttpSettings& port, const auto& listen) {
    return open_port(config, key, port, if_busy, listen);
  };
  game_ = open("network.port", impl_->game_port, [&](const HttpSettings& settings) {
    return std::make_unique<TcpServer>(settings.listen, access, log);
  });
  web_ = open("web.port", impl_->web_port, [&](const HttpSettings& settings) {
    const auto answer = std::bind_front(answer_with_viewer, config.content.bundled_dir);
    return std::make_unique<HttpServer>(settings, answer, access, log);
  });
  admin_ = open("admin.port", setup.port_settings(config.admin), [&](HttpSettings settings) {
    settings.listen.threads = 1;
    const auto answer = [this](const HttpRequest& request) { return answer_admin(request); };
    return std::make_unique<HttpServer>(settings, answer, log);
  });
  socket_load_monitor_.emplace([this] { return impl_->read_ports(); }, impl_->host);
}

RunningServer::~RunningServer() = default;

Host& RunningServer::host() { return impl_->host; }

void RunningServer::reload(const ServerSetup& setup) {
  if (const auto files = setup.tls_files()) impl_->tls->reload(*files);
  impl_->limiter.set_limits(setup.net_limits());
  impl_->host.reload(setup.host, setup.catalog);
  if (impl_->poster) impl_->poster->set_secret(setup.host.secret);
}

void RunningServer::record_reload(bool was_good) { impl_->metrics.record_reload(was_good); }

bool RunningServer::is_empty() const {
  return impl_->matches_left() == 0 && impl_->unsent_results() == 0;
}

// Each port waits briefly for its clients to read the closing reason, so the two close in parallel.
RunningServer::Stop RunningServer::stop() {
  const Stop outcome = impl_->save();
  {
    const std::jthread closing_web([this] { web_.reset(); });
    game_.reset();
  }
  if (!impl_->results) return outcome;
  impl_->send_last_results();
  const std::size_t unsent = impl_->unsent_results();
  if (unsent == 0 || outcome == Stop::stuck) return outcome;
  if (!impl_->results->store_all()) return Stop::not_all_sent;
  impl_->log.write(LogLevel::warning, {},
                   fmt::format("unsent results that are kept for the next start: {}", unsent));
  return outcome;
}

HttpResponse RunningServer::answer_admin(const HttpRequest& request) const {
  const std::string_view path = request.path;
  if (path == "/healthz") return health_page(impl_->host.status());
  if (path == "/readyz") return readiness_page(impl_->host.status());
  if (path == "/metrics") {
    return {200, "text/plain; version=0.0.4; charset=utf-8",
            impl_->metrics.page(impl_->readings())};
  }
  Journal* const results = impl_->keeps_results ? impl_->journal.get() : nullptr;
  if (path == "/results") return latest_results_page(results, request);
  if (constexpr std::string_view prefix = "/results/"; path.starts_with(prefix)) {
    return result_page(results, path.substr(prefix.size()));
  }
  return {.status = path == "/" ? 200U : 404U,
          .body = "the pages are /healthz, /readyz, /metrics, /results and /results/ID\n"};
}

}  // namespace broadside
