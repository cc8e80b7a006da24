#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/auth/secret.hpp"
#include "server/base/rights.hpp"

// Join tokens: JSON Web Tokens signed with HS256. docs/access.md lists their claims.
namespace broadside {

inline constexpr std::size_t token_bytes_max = 3072;  // A token of this size fits in a hello.
inline constexpr double token_leeway_s = 5;  // Allows for clock skew between matchmaker and server.

// The claims of a verified token.
struct TokenClaims {
  std::string player;  // Every token with the same player id gets the same seat.
  std::string name;    // Printable text of at most `name_bytes_max` bytes. It may be empty.
  Rights rights;
  std::string extra_json;  // The studio's own claim "extra" as ASCII JSON, or empty.
};

struct BadToken {
  std::string cause;  // Goes to the client and the log. It never includes text from the token.
};

// What a server accepts besides tokens that have no "aud" and are signed with its secret.
struct AlsoAccepted {
  std::string_view previous_secret;  // Empty if there is none.
  std::string_view audience;         // If it is empty, any token with "aud" is refused.
};

std::variant<TokenClaims, BadToken> verify_token(std::string_view token, std::string_view secret,
                                                 double now_unix_s, const AlsoAccepted& also = {});

// The claims for a new token. Empty and zero fields are omitted, except for the first two.
struct ClaimsToMint {
  std::string player;
  double expires_unix_s = 0;
  std::string role = "player";      // Or "spectator" or "director".
  std::vector<std::string> rights;  // "create_matches", "spectate", "play" or "direct".
  std::string name;
  MatchId match_id = 0;
  std::string match_key;  // An alternative to `match_id`.
  Team team = no_team;
  std::string ship_class;
  std::string audience;
  std::string extra_json;
};

// Throws InputError if `verify_token` would refuse these claims at any time.
std::string mint_token(const ClaimsToMint& claims, std::string_view secret);

}  // namespace broadside
