#pragma once

#include <optional>

#include "server/battle/shells/contact.hpp"

// A shell that enters a solid plate by a narrow edge, and not by one of its two faces.
namespace broadside {

struct EdgeEntry {
  double path_m;  // Inside the plate, up to where the shell's line leaves it.
  // The line has only crossed a crack in the plate, and `path_m` was counted before that.
  bool follows_crack;
};

// None for any other contact. The heading is a unit vector in the frame of the contact's part, and
// a crack is any gap narrower than `crack_m`.
std::optional<EdgeEntry> find_edge_entry(const Contact& contact, Vec3 heading, double crack_m);

}  // namespace broadside
