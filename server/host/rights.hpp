#pragma once

namespace broadside {

// What one client may do. A match can still turn it away.
struct Rights {
  bool play = true;
  bool spectate = true;
  bool create_matches = true;
  bool direct = false;
};

// Who may be a director.
enum class Directors { nobody, loopback, anyone };

constexpr Rights rights_of(Directors directors, bool is_loopback) {
  return {.direct =
              directors == Directors::anyone || (directors == Directors::loopback && is_loopback)};
}

}  // namespace broadside
