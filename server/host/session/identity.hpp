#pragma once

#include <string>
#include <variant>

#include "proto/messages.hpp"
#include "server/auth/token.hpp"
#include "server/base/match_state.hpp"
#include "server/base/transport.hpp"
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
  // Without tokens, a client can take a new identity at will. Its address then stands for it where
  // clients share something, unless the address is exempt from limits. Otherwise it is `identity`.
  Identity origin = no_identity;
};

std::variant<Credentials, BadToken> identify(const v1::Hello& hello, bool is_loopback,
                                             const std::optional<IpAddress>& network,
                                             const HostSettings& settings,
                                             const Environment& environment);

}  // namespace broadside
