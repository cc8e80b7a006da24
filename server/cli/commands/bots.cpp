#include <random>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/auth/token.hpp"
#include "server/base/system_clock.hpp"
#include "server/cli/bot_run.hpp"
#include "server/cli/commands/commands.hpp"

namespace broadside {
namespace {

// Each connection gets a new token, so this need only cover the difference between two clocks.
constexpr double token_life_s = 600;

struct Arguments {
  std::optional<std::string> connect;
  std::optional<std::filesystem::path> replay;
  std::optional<std::filesystem::path> secret_file;
  std::optional<std::filesystem::path> ca_file;
  std::string audience;
  std::string encoding = "compact";
  bool tls = false;
  bool websocket = false;
  LoadTarget target;
  BotRun run;
};

void declare_thresholds(Options& options, LoadThresholds& thresholds) {
  options.number(
      {"--ack-p99-ms-max", "MS", "Fail if over 1% of orders are answered later than this"},
      thresholds.ack_p99_ms_max, 0, 1e6);
  options.number(
      {"--bytes-per-client-s-max", "N", "Fail if the average bot receives more than this"},
      thresholds.bytes_per_client_s_max, 0, 1e9);
  options.number({"--refused-share-max", "SHARE", "Fail if a larger share of orders is refused"},
                 thresholds.refused_share_max, 0, 1);
}

void declare(Options& options, Arguments& arguments) {
  options.text({"--connect", "HOST:PORT", "The server to play on; it must be given"},
               arguments.connect);
  options.number({"--clients", "N", "How many bots, each on a connection of its own"},
                 arguments.run.plan.clients, 1, 50'000);
  options.text({"--replay", "FILE",
                "Give a recording's orders, in copies of its match: once, or for --seconds"},
               arguments.replay);
  options.number({"--aim-hz", "N", "Each bot aims this often, as a player's mouse does"},
                 arguments.run.plan.aim_hz, 0, 1000);
  options.excludes("--replay");
  options.number({"--ramp-s", "S", "Connect the bots evenly over this time"},
                 arguments.run.plan.ramp_s, 0, 1e5);
  declare_bot_run(options, arguments.run);
  options.text({"--secret-file", "FILE",
                "The server's secret, to mint tokens with; or set BROADSIDE_SECRET"},
               arguments.secret_file);
  options.text({"--audience", "NAME", "The server's access.audience, to name in those tokens"},
               arguments.audience);
  options.choice({"--encoding", "NAME", "The encoding of events and snapshots"}, arguments.encoding,
                 {"plain", "compact"});
  options.flag("--websocket", "Speak WebSocket; --connect then names the web port",
               arguments.websocket);
  options.flag("--tls", "Speak TLS, and trust the system's roots", arguments.tls);
  options.text({"--ca-file", "FILE", "Speak TLS, and trust only these PEM certificates"},
               arguments.ca_file);
  options.number({"--give-up-s", "S", "How long a bot that has dropped tries to resume"},
                 arguments.target.give_up_s, 0, 1e5);
  declare_thresholds(options, arguments.run.thresholds);
}

// Tokens with the same player id are the same client to the server, so each run uses new ids.
auto token_mint(std::string secret, std::string audience) {
  std::random_device random;
  return [secret = std::move(secret), audience = std::move(audience),
          run = std::to_string(random()) + "-" + std::to_string(random())](const std::string& name,
                                                                           bool may_direct) {
    ClaimsToMint claims;
    claims.player = name + "-" + run;
    claims.name = name;
    claims.audience = audience;
    claims.expires_unix_s = SystemClock().unix_s() + token_life_s;
    claims.rights = {"create_matches"};
    if (may_direct) claims.rights.emplace_back("direct");
    return mint_token(claims, secret);
  };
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
  const std::uint16_t port = parse_number<std::uint16_t>(text.substr(colon + 1)).value_or(0);
  if (host.empty() || port == 0) return std::nullopt;
  return Address{std::string(host), port};
}

ExitStatus connect_bots(const Arguments& arguments) {
  const std::string hint = "give HOST:PORT, such as 127.0.0.1:7400 or [::1]:7400";
  if (!arguments.connect) throw InputError("--connect is missing; " + hint);
  const std::optional<Address> server = parse_address(*arguments.connect);
  if (!server)
    throw InputError("--connect cannot be " + in_quotes(*arguments.connect) + "; " + hint);

  LoadTarget target = arguments.target;
  target.server = *server;
  target.compact = arguments.encoding == "compact";
  if (auto secret = read_secret(arguments.secret_file))
    target.token = token_mint(std::move(*secret), arguments.audience);

  BotRun run = arguments.run;
  if (arguments.tls || arguments.ca_file) run.tls = ClientTls{arguments.ca_file.value_or("")};
  if (arguments.websocket) run.transport = ClientTransport::websocket;
  if (arguments.replay) {
    run.plan.script = std::make_shared<const LoadScript>(read_script(*arguments.replay));
    run.plan.repeats = run.seconds.has_value();
  }

  StopSignals stop;
  raise_open_file_limit();
  return run_bots(run, target, stop);
}

}  // namespace

Subcommand bots_command() {
  return subcommand("bots", "Connect bots to a server, and let them fill its matches", declare,
                    connect_bots);
}

}  // namespace broadside
