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

inline constexpr std::size_t token_bytes_max = 3072;  // So that it fits in a hello.
inline constexpr double token_leeway_s = 5;           // For a matchmaker whose clock differs.

// What a good token says of its bearer.
struct TokenClaims {
  std::string player;  // Whoever brings a token for this player is the same, and has its seat.
  std::string name;    // Printable, and no longer than a name may be. It may be empty.
  Rights rights;
};

struct BadToken {
  std::string cause;  // For the client and the log. It holds none of the token's own text.
};

// What a server accepts besides tokens that have no "aud" and are signed with its secret.
struct AlsoAccepted {
  std::string_view previous_secret;  // Empty if there is none.
  std::string_view audience;         // If it is empty, any token with "aud" is refused.
};

std::variant<TokenClaims, BadToken> verify_token(std::string_view token, std::string_view secret,
                                                 double now_unix_s, const AlsoAccepted& also = {});

// What a token is to say. Whatever is empty or 0 is left out, but for the first two.
struct ClaimsToMint {
  std::string player;
  double expires_unix_s = 0;
  std::string role = "player";      // Or "spectator" or "director".
  std::vector<std::string> rights;  // "create_matches", "spectate", "play" or "direct".
  std::string name;
  MatchId match_id = 0;
  std::string match_key;  // In place of an id.
  Team team = no_team;
  std::string ship_class;
  std::string audience;
};

// Throws InputError if `verify_token` would refuse these claims at any time.
std::string mint_token(const ClaimsToMint& claims, std::string_view secret);

}  // namespace broadside
