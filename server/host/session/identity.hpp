#pragma once

#include <string>
#include <variant>

#include "proto/messages.hpp"
#include "server/auth/token.hpp"
#include "server/base/match_state.hpp"
#include "server/host/settings.hpp"

namespace broadside {

// The authenticated identity and rights of a client.
struct Credentials {
  Identity identity = no_identity;
  std::string name;
  Rights rights;
  std::string resume_key;  // Sent in the welcome. It is empty if a token identifies the client.
  std::string player_id;   // Comes from the token, if there is one.
  std::string extra_json;  // Likewise.
};

std::variant<Credentials, BadToken> identify(const v1::Hello& hello, bool is_loopback,
                                             const HostSettings& settings,
                                             const Environment& environment);

}  // namespace broadside
