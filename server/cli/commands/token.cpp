#include "server/auth/token.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <sstream>

#include "broadside/input_error.hpp"
#include "server/base/system_clock.hpp"
#include "server/cli/commands/commands.hpp"
#include "server/cli/output/output.hpp"

namespace broadside {
namespace {

struct Arguments {
  std::optional<std::filesystem::path> secret_file;
  double seconds = 3600;
  std::string rights;
  std::optional<MatchId> match_id;
  std::optional<Team> team;
  ClaimsToMint claims;
};

void declare(Options& options, Arguments& arguments) {
  ClaimsToMint& claims = arguments.claims;
  options.text({"--player", "ID", "Whose token it is, such as an account's id; it must be given"},
               claims.player);
  options.text({"--secret-file", "FILE",
                "Holds the server's secret; without it, the secret comes from BROADSIDE_SECRET"},
               arguments.secret_file);
  options.number({"--seconds", "S", "How long the token opens connections"}, arguments.seconds, 1,
                 1e9);
  options.choice({"--role", "ROLE", "What its bearer joins as"}, claims.role,
                 {"player", "spectator", "director"});
  options.text({"--rights", "A,B", "What else it allows: create_matches, spectate, play, direct"},
               arguments.rights);
  options.text({"--name", "NAME", "The name that others see, whatever the client asks for"},
               claims.name);
  options.number({"--match-id", "N", "The id of the one match that it opens"}, arguments.match_id,
                 1, std::numeric_limits<MatchId>::max());
  options.text(
      {"--match-key", "KEY", "Names a private match, which the first player to join creates"},
      claims.match_key);
  options.excludes("--match-id");
  options.number({"--team", "N", "The team that the player must be on"}, arguments.team, 1,
                 team_count);
  options.text({"--ship-class", "SHIP", "The class of ship that the player must take"},
               claims.ship_class);
  options.text({"--audience", "NAME", "The access.audience of the only servers that accept it"},
               claims.audience);
  options.text({"--extra", "JSON", "Your own data about the player, which directors get"},
               claims.extra_json);
}

std::vector<std::string> words_of(std::string list) {
  std::ranges::replace(list, ',', ' ');
  std::istringstream words(list);
  return {std::istream_iterator<std::string>(words), {}};
}

ExitStatus token(const Arguments& arguments) {
  ClaimsToMint claims = arguments.claims;
  if (claims.player.empty()) {
    throw InputError("--player is missing; say whose token it is, as in --player alice");
  }
  const std::optional<std::string> secret = read_secret(arguments.secret_file);
  if (!secret) {
    throw InputError("there is no secret to sign with; give --secret-file or set BROADSIDE_SECRET");
  }
  claims.expires_unix_s = SystemClock().unix_s() + arguments.seconds;
  claims.rights = words_of(arguments.rights);
  claims.match_id = arguments.match_id.value_or(0);
  claims.team = arguments.team.value_or(no_team);
  print_line(mint_token(claims, *secret));
  return ExitStatus::success;
}

}  // namespace

Subcommand token_command() {
  return subcommand("token", "Make a join token for a server that has a secret", declare, token);
}

}  // namespace broadside
