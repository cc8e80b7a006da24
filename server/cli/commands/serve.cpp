#include <cstdlib>

#include <fmt/format.h>

#include "common/text.hpp"
#include "server/cli/commands/commands.hpp"
#include "server/cli/content_options.hpp"
#include "server/cli/output/output.hpp"
#include "server/cli/serving/file_watcher.hpp"
#include "server/cli/serving/running_server.hpp"
#include "server/cli/serving/state_dir.hpp"
#include "server/ops/agones.hpp"
#include "server/ops/config_keys.hpp"
#include "server/ops/process.hpp"

namespace broadside {
namespace {

// The interval at which the end of a drain is polled.
constexpr double poll_s = 0.05;

// Without a regular release, memory would stay at its peak, and creep up as the heap fragments.
constexpr std::chrono::minutes release_interval{1};

struct Arguments {
  std::optional<std::filesystem::path> config;
  ContentSource content;
  std::optional<std::filesystem::path> data_dir;
  std::optional<std::string> bind;
  std::optional<std::uint16_t> port;
  std::optional<std::uint16_t> web_port;
  std::optional<std::uint16_t> admin_port;
  bool check = false;
  bool watch = false;
};

void declare(Options& options, Arguments& arguments) {
  options.text({"--config", "FILE",
                "A TOML file of settings; BROADSIDE_ variables override it, and options both"},
               arguments.config);
  declare_content_dir(options, arguments.content);
  options.text({"--data-dir", "DIR", "Where recordings and results are kept"}, arguments.data_dir);
  options.text({"--bind", "ADDR", "The IP address of the game and web ports, 127.0.0.1 unless set"},
               arguments.bind);
  options.number(
      {"--port", "N", "The game port, 7400 unless set; 0 takes free ports for all three"},
      arguments.port, 0, 65535);
  options.number({"--web-port", "N", "The port for the viewer and WebSocket, 7401 unless set"},
                 arguments.web_port, 0, 65535);
  options.number({"--admin-port", "N", "The port for health, metrics and results, 7402 unless set"},
                 arguments.admin_port, 0, 65535);
  options.flag("--check", "Check the config and all that it names, and exit", arguments.check);
  options.flag("--watch", "Reload whenever the config or a file of the content changes",
               arguments.watch);
}

Config config_of(const Arguments& arguments) {
  std::vector<TomlOverride> overrides = overrides_in(environment_variables());
  const auto text = [&](const char* flag, const char* key, const auto& value) {
    if (value) overrides.push_back({key, TomlOverride::Kind::text, *value, flag});
  };
  const auto port = [&](const char* flag, const char* key, std::optional<std::uint16_t> value) {
    if (value) overrides.push_back({key, TomlOverride::Kind::plain, std::to_string(*value), flag});
  };
  text("--content-dir", "content_dir", arguments.content.content_dir);
  text("--data-dir", "data_dir", arguments.data_dir);
  text("--bind", "network.bind", arguments.bind);
  port("--port", "network.port", arguments.port);
  port("--web-port", "web.port", arguments.web_port);
  port("--admin-port", "admin.port", arguments.admin_port);
  return read_config(arguments.config, overrides);
}

std::optional<AgonesSettings> agones_settings() {
  const char* const given = std::getenv("AGONES_SDK_HTTP_PORT");
  const std::string_view word = given == nullptr ? "" : given;
  if (word.empty()) return std::nullopt;
  AgonesSettings settings;
  settings.port = parse_number<std::uint16_t>(word).value_or(0);
  if (settings.port == 0) {
    throw InputError(
        fmt::format("AGONES_SDK_HTTP_PORT cannot be {}; give the sidecar's port", in_quotes(word)));
  }
  return settings;
}

std::string storage_of(const ServerSetup& setup) {
  if (setup.state_dir) return "running matches are kept in " + printable(setup.state_dir->string());
  if (!setup.config.data_dir) return "matches are not recorded";
  return "matches are recorded in " + printable(setup.config.data_dir->string());
}

ServerSetup setup_for(const Config& config) {
  return set_up(config, secret_for(config), state_dir_for(config));
}

// The folders are watched first, so that a file which comes during the load is not missed.
void watch_content(const Config& config, FileWatcher& watcher) {
  for (const auto& dir : {config.content.content_dir, config.content.bundled_dir}) {
    if (std::error_code error; dir && is_directory(*dir, error)) watcher.watch_folders(*dir);
  }
}

std::string summary_of(const ServerSetup& setup) {
  const Config& config = setup.config;
  return fmt::format(
      "{} ships, {} shells and {} maps; {}; {}; {}", setup.catalog->ship_classes.size(),
      setup.catalog->shell_types.size(), setup.catalog->maps.size(),
      setup.host.secret.empty() ? "no token is needed" : "every client needs a token",
      config.key_file ? "TLS" : "no TLS", storage_of(setup));
}

// Runs a server, and handles its signals until it stops.
class ServeLoop {
 public:
  ServeLoop(const Arguments& arguments, const ServerSetup& setup,
            const std::optional<AgonesSettings>& agones, FileWatcher& watcher)
      : arguments_(arguments),
        watcher_(watcher),
        config_(setup.config),
        log_(config_.log),
        server_(setup, log_) {
    report("serving", setup);
    if (!agones) return;
    Host& host = server_.host();
    agones_.emplace(
        *agones, [&host] { return host.status(); }, [&host] { host.drain(); }, log_);
  }

  void announce() const {
    print(fmt::format("listening on {}\nweb on {}\nadmin on {}\n", server_.game().address(),
                      server_.web().address(), server_.admin().address()));
    flush_output();
  }

  // A drain that Agones began has no deadline until a signal gives it one.
  void run(const ServerSignals& signals) {
    auto last_release = std::chrono::steady_clock::now();
    while (!is_over()) {
      if (const auto now = std::chrono::steady_clock::now();
          now - last_release > release_interval) {
        release_free_memory();
        last_release = now;
      }
      const std::optional<Signal> signal = signals.wait(poll_s);
      if (signal && signal != Signal::hang_up) {
        begin_stop(*signal);
      } else if (signal || (arguments_.watch && watcher_.poll())) {
        reload();
      }
    }
  }

  ExitStatus stop() {
    const RunningServer::Stop outcome = server_.stop();
    agones_.reset();
    if (outcome == RunningServer::Stop::clean) {
      log_.write(LogLevel::info, {}, "stopped");
      return ExitStatus::success;
    }
    if (outcome == RunningServer::Stop::not_all_written) {
      log_.write(LogLevel::error, {}, "stopped, but the disk did not take every match and result");
      return ExitStatus::failed;
    }
    if (outcome == RunningServer::Stop::not_all_sent) {
      log_.write(LogLevel::error, {}, "stopped, but results.url did not take every result");
      return ExitStatus::failed;
    }
    log_.write(LogLevel::error, {},
               "stopped before all matches were saved: the disk or a tick is stuck");
    log_.wait_until_written();
    std::_Exit(static_cast<int>(ExitStatus::failed));  // A stuck thread cannot be joined.
  }

 private:
  bool is_over() {
    return (server_.host().status().is_draining && server_.is_empty()) ||
           (deadline_ && std::chrono::steady_clock::now() >= *deadline_);
  }

  void begin_stop(Signal signal) {
    const double wait_s = deadline_ ? 0 : config_.drain_s;
    deadline_ = std::chrono::steady_clock::now() + from_seconds(wait_s);
    if (agones_) agones_->stop_accepting();
    server_.host().drain();
    log_.write(LogLevel::info, {},
               fmt::format("stopping on {}: matches with players have {} s more", name_of(signal),
                           wait_s));
  }

  void reload() {
    try {
      watcher_.watch_reads([this] { apply_config(config_of(arguments_)); });
      server_.record_reload(true);
    } catch (const std::exception& error) {
      server_.record_reload(false);
      reopen_old_log();
      log_.write(LogLevel::error, {}, fmt::format("nothing was reloaded: {}", error.what()));
    }
    release_free_memory();
  }

  void apply_config(Config fresh) {
    const std::vector<std::string_view> fixed = restore_restart_only_keys(fresh, config_);
    watch_content(fresh, watcher_);
    ServerSetup setup = setup_for(fresh);
    log_.reopen(fresh.log);
    server_.reload(setup);
    config_ = std::move(fresh);
    for (const std::string_view key : fixed) {
      setup.warnings.push_back(fmt::format("{} has changed, which takes a restart", key));
    }
    report("reloaded", setup);
  }

  // The signal may have come from a program that moved the file away.
  void reopen_old_log() {
    try {
      log_.reopen(config_.log);
    } catch (const InputError& error) {
      log_.write(LogLevel::error, {}, error.what());
    }
  }

  void report(std::string_view action, const ServerSetup& setup) {
    for (const std::string& warning : setup.warnings) log_.write(LogLevel::warning, {}, warning);
    log_.write(LogLevel::info, {}, fmt::format("{}: {}", action, summary_of(setup)));
  }

  const Arguments& arguments_;
  FileWatcher& watcher_;
  Config config_;
  ServerLog log_;
  RunningServer server_;
  std::optional<Agones> agones_;
  std::optional<Instant> deadline_;
};

ExitStatus check(const Arguments& arguments) {
  agones_settings();
  const ServerSetup setup = setup_for(config_of(arguments));
  for (const std::string& warning : setup.warnings) print_message("warning: " + warning);
  print_line("the config is good: " + summary_of(setup));
  return ExitStatus::success;
}

ExitStatus serve(const Arguments& arguments) {
  raise_open_file_limit();
  if (arguments.check) return check(arguments);
  const ServerSignals signals;
  ignore_sigpipe();
  FileWatcher watcher;
  std::optional<ServerSetup> setup;
  watcher.watch_reads([&] {
    const Config config = config_of(arguments);
    watch_content(config, watcher);
    setup = setup_for(config);
  });
  ServeLoop loop(arguments, *std::exchange(setup, {}), agones_settings(), watcher);
  loop.announce();
  loop.run(signals);
  return loop.stop();
}

}  // namespace

Subcommand serve_command() {
  return subcommand("serve", "Host matches until SIGTERM or Ctrl-C", declare, serve);
}

}  // namespace broadside
