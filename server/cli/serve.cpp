#include "server/cli/commands.hpp"
#include "server/cli/content_options.hpp"
#include "server/cli/output.hpp"
#include "server/cli/running_server.hpp"
#include "server/ops/console_log.hpp"
#include "server/ops/process.hpp"

namespace broadside {
namespace {

struct Arguments {
  std::optional<std::filesystem::path> config;
  ContentSource content;
  std::optional<std::string> bind;
  std::optional<std::uint16_t> port;
};

void declare(Options& options, Arguments& arguments) {
  options.path({"--config", "FILE", "A TOML file of settings; the other options override it"},
               arguments.config);
  declare_content_dir(options, arguments.content);
  options.text({"--bind", "ADDR", "The IP address to listen on, 127.0.0.1 unless set"},
               arguments.bind);
  options.number({"--port", "N", "The TCP port, 7400 unless set; 0 takes a free one"},
                 arguments.port, 0, 65535);
}

Config config_of(const Arguments& arguments) {
  Config config = arguments.config ? read_config(*arguments.config) : Config{};
  if (arguments.content.content_dir) config.content.content_dir = arguments.content.content_dir;
  if (arguments.bind) config.bind = *arguments.bind;
  if (arguments.port) config.port = *arguments.port;
  return config;
}

ExitStatus serve(const Arguments& arguments) {
  const Config config = config_of(arguments);
  const StopSignals stop;
  survive_broken_pipes();
  raise_open_file_limit();
  ConsoleLog log(config.log_level);
  {
    const RunningServer server(config, load_catalog(config.content), log);
    print_line("listening on " + server.tcp().address());
    flush_output();
    log.write(LogLevel::info, {}, "stopping on " + std::string(stop.wait()));
  }
  log.write(LogLevel::info, {}, "stopped");
  return ExitStatus::success;
}

}  // namespace

Subcommand serve_command() {
  return subcommand("serve", "Host matches until SIGTERM or Ctrl-C", declare, serve);
}

}  // namespace broadside
