#pragma once

#include <cstdint>
#include <string>

#include "broadside/ids.hpp"
#include "server/base/environment.hpp"

namespace broadside {

// What one client may do. A match can still refuse the client.
struct Rights {
  bool play = true;
  bool spectate = true;
  bool create_matches = true;
  bool direct = false;
  bool spectate_under_fog = true;  // Whether `spectate` covers running matches that have fog.

  // The restrictions in the client's token. Each is 0 or empty if the client may choose.
  MatchId match_id = 0;
  std::string match_key;  // See MatchPlan::key.
  Team team = no_team;
  std::string ship_class;

  bool operator==(const Rights&) const = default;
};

// Who has a right on a server that takes no tokens.
enum class Allowed { nobody, loopback, anyone };

inline bool includes(Allowed allowed, bool is_loopback) {
  return allowed == Allowed::anyone || (allowed == Allowed::loopback && is_loopback);
}

}  // namespace broadside
