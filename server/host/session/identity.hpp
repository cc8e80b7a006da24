#pragma once

#include <string>
#include <variant>

#include "proto/messages.hpp"
#include "server/auth/token.hpp"
#include "server/base/match_state.hpp"
#include "server/host/settings.hpp"

namespace broadside {

// Who a client has shown itself to be.
struct Credentials {
  Identity identity = no_identity;
  std::string name;
  Rights rights;
  std::string resume_key;  // For its welcome. Empty if its token does that job.
  std::string player_id;   // Its token's, if it has one.
};

std::variant<Credentials, BadToken> identify(const v1::Hello& hello, bool is_loopback,
                                             const HostSettings& settings,
                                             const Environment& environment);

}  // namespace broadside
