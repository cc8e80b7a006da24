#include <charconv>

#include "armor_meshes/import/text.hpp"
#include "armor_meshes/input_error.hpp"
#include "server/cli/bot_run.hpp"
#include "server/cli/commands.hpp"

namespace broadside {
namespace {

struct Arguments {
  std::optional<std::string> connect;
  BotRun run;
};

void declare(Options& options, Arguments& arguments) {
  options.text({"--connect", "HOST:PORT", "The server to play on; it must be given"},
               arguments.connect);
  options.number({"--clients", "N", "How many bots, each on a connection of its own"},
                 arguments.run.clients, 1, 50'000);
  declare_bot_run(options, arguments.run);
}

std::optional<Address> parse_address(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  } else if (host.find(':') != std::string_view::npos) {
    return std::nullopt;
  }
  std::uint16_t port = 0;
  const char* const end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data() + colon + 1, end, port);
  if (host.empty() || error != std::errc{} || rest != end || port == 0) return std::nullopt;
  return Address{std::string(host), port};
}

ExitStatus bots(const Arguments& arguments) {
  const std::string cure = "give HOST:PORT, such as 127.0.0.1:7400 or [::1]:7400";
  if (!arguments.connect) throw InputError("--connect is missing; " + cure);
  const std::optional<Address> server = parse_address(*arguments.connect);
  if (!server)
    throw InputError("--connect cannot be " + in_quotes(*arguments.connect) + "; " + cure);

  StopSignals stop;
  raise_open_file_limit();
  return run_bots(arguments.run, *server, stop);
}

}  // namespace

Subcommand bots_command() {
  return subcommand("bots", "Connect bots to a server, and let them fill its matches", declare,
                    bots);
}

}  // namespace broadside
