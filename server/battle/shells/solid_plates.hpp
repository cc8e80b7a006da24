#pragma once

#include <optional>

#include "server/battle/shells/contact.hpp"

// A shell that enters a solid plate by a narrow edge, and not by one of its two faces.
namespace broadside {

// In both, the heading is a unit vector in the frame of the contact's part, and a crack is a gap
// narrower than `crack_m` between the edges of two solid plates.

// The length of the shell's line inside the plate, and on through any cracks. None if the contact
// is not such an entry.
std::optional<double> edge_path_m(const Contact& contact, Vec3 heading, double crack_m);

// A shell meets a solid plate once. So it does not meet the wall of a crack, which it can only
// reach through the plate or the crack's closed mouth; nor an opening just before it enters the
// plate.
bool is_met_elsewhere(const Contact& contact, Vec3 heading, double crack_m);

}  // namespace broadside
