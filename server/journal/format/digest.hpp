#pragma once

#include <cstdint>

#include "server/battle/state.hpp"

namespace broadside {

// A hash of what is small and telling in a state: each ship's motion, health and guns, how many
// shells fly, and a few of them in turn. It is cheap enough for every tick, and part of the format.
std::uint32_t digest_state(const BattleState& state);

}  // namespace broadside
