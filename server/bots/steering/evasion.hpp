#pragma once

#include "server/bots/steering/navigator.hpp"

namespace broadside::bots {

// Returns the planned helm if it clears every known torpedo, or else the helm that clears them
// best.
Helm evade_torpedoes(const WorldView& world, Helm planned);

}  // namespace broadside::bots
