#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>

#include "server/base/rights.hpp"

// Join tokens: JSON Web Tokens signed with HS256. docs/access.md lists their claims.
namespace broadside {

inline constexpr std::size_t secret_bytes_min = 32;

// What a good token says of its bearer.
struct Pass {
  std::string player;  // Whoever brings a token for this player is the same, and has its seat.
  std::string name;    // Printable, and no longer than a name may be. It may be empty.
  Rights rights;
};

struct BadToken {
  std::string cause;  // For the client and the log. It holds none of the token's own text.
};

std::variant<Pass, BadToken> verify_token(std::string_view token, std::string_view secret,
                                          double now_unix_s);

}  // namespace broadside
